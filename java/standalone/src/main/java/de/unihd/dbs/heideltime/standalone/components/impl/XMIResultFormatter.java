package de.unihd.dbs.heideltime.standalone.components.impl;

import de.unihd.dbs.heideltime.standalone.components.ResultFormatter;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import org.apache.uima.cas.impl.XmiCasSerializer;
import org.apache.uima.jcas.JCas;
import org.xml.sax.SAXException;

/** Writes the whole CAS as XMI: in XML 1.1 if its text has a character that 1.0 lacks. */
public class XMIResultFormatter implements ResultFormatter {
  @Override
  public String format(JCas jcas) throws SAXException {
    boolean hasControls = TimeMLResultFormatter.NOT_XML.matcher(jcas.getDocumentText()).find();
    ByteArrayOutputStream xmi = new ByteArrayOutputStream();
    XmiCasSerializer.serialize(jcas.getCas(), null, xmi, false, null, null, hasControls);
    return xmi.toString(StandardCharsets.UTF_8);
  }
}
