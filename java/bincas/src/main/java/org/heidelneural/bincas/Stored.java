package org.heidelneural.bincas;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import org.apache.uima.UIMAException;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.SerialFormat;
import org.apache.uima.cas.impl.BinaryCasSerDes;
import org.apache.uima.cas.impl.CASCompleteSerializer;
import org.apache.uima.cas.impl.CASImpl;
import org.apache.uima.cas.impl.CASMgrSerializer;
import org.apache.uima.cas.impl.CASSerializer;
import org.apache.uima.cas.impl.CommonSerDes;
import org.apache.uima.resource.metadata.TypeSystemDescription;
import org.apache.uima.util.CasCreationUtils;
import org.apache.uima.util.CasIOUtils;

/** A CAS from a file in one of UIMA's binary forms, or in DKPro's form 6+. */
final class Stored {
  static final String EXPORT =
      "Export it as XMI: in INCEpTION, with UIMA CAS XMI as the secondary format.";
  private static final String DKPRO = "DKPro1";
  private static final String SERIALIZED = new String(new char[] {0xAC, 0xED});

  /** It is replaced once the file's types are known. */
  CAS cas = CasCreationUtils.createCas((TypeSystemDescription) null, null, null);

  private final byte[] types;

  /** The same form, with the type system in it, since that grows. It is null for 6+. */
  private final SerialFormat form;

  Stored(byte[] file, byte[] types)
      throws IOException, ClassNotFoundException, UIMAException, Refusal {
    this.types = types;
    String start = new String(file, 0, Math.min(file.length, DKPRO.length()), ISO_8859_1);
    ByteArrayInputStream in = new ByteArrayInputStream(file);
    if (start.equals(DKPRO)) {
      in.readNBytes(DKPRO.length());
      adopt(in);
      if (!CommonSerDes.isBinaryHeader(new DataInputStream(in))) {
        throw new IOException("no CAS follows the type system");
      }
      CasIOUtils.load(in, cas);
      form = null;
    } else if (start.startsWith(SERIALIZED)) {
      loadObject(new ObjectInputStream(in).readObject());
      form = SerialFormat.SERIALIZED_TSI;
    } else if (CommonSerDes.isBinaryHeader(new DataInputStream(in))) {
      form = loadBinary(in);
    } else {
      throw new Refusal("it is in none of UIMA's binary forms. " + EXPORT);
    }
  }

  byte[] save(CAS changed) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    if (form == null) {
      out.write(DKPRO.getBytes(ISO_8859_1));
      CasIOUtils.writeTypeSystem(changed, out, true);
    }
    CasIOUtils.save(changed, out, form == null ? SerialFormat.COMPRESSED_FILTERED : form);
    return out.toByteArray();
  }

  private void loadObject(Object object)
      throws IOException, ClassNotFoundException, UIMAException, Refusal {
    if (object instanceof CASCompleteSerializer) {
      loader().reinit((CASCompleteSerializer) object);
    } else if (object instanceof CASSerializer) {
      adoptGivenTypes();
      loader().reinit((CASSerializer) object);
    } else {
      throw new Refusal("it holds no CAS. If it is a type system, give it with --typesystem.");
    }
  }

  private SerialFormat loadBinary(ByteArrayInputStream in)
      throws IOException, ClassNotFoundException, UIMAException, Refusal {
    CommonSerDes.Header header = CommonSerDes.readHeader(new DataInputStream(in));
    if (header.isDelta()) {
      throw new Refusal("this is a delta CAS, which holds only changes. Write the whole CAS.");
    }
    if (header.isTypeSystemIncluded() || header.isTypeSystemIndexDefIncluded()) {
      adopt(in);
    } else {
      adoptGivenTypes();
    }
    in.reset();
    CasIOUtils.load(in, cas);
    if (header.isForm6()) {
      return header.isTypeSystemIncluded() && !header.isTypeSystemIndexDefIncluded()
          ? SerialFormat.COMPRESSED_FILTERED_TS
          : SerialFormat.COMPRESSED_FILTERED_TSI;
    }
    return header.isForm4() ? SerialFormat.COMPRESSED_TSI : SerialFormat.BINARY_TSI;
  }

  /** XML would not do: these forms know a type only by its number. */
  private void adoptGivenTypes()
      throws IOException, ClassNotFoundException, UIMAException, Refusal {
    if (types == null) {
      throw new Refusal(
          "this binary CAS holds no type system. Give --typesystem the file that DKPro's"
              + " BinaryCasWriter wrote to its typeSystemLocation.");
    }
    adopt(new ByteArrayInputStream(types));
  }

  private void adopt(InputStream serialized)
      throws IOException, ClassNotFoundException, UIMAException {
    CASMgrSerializer stored = (CASMgrSerializer) new ObjectInputStream(serialized).readObject();
    if (stored.hasIndexRepository()) {
      loader().setupCasFromCasMgrSerializer(stored);
    } else {
      cas = CasCreationUtils.createCas(stored.getTypeSystem().commit(), null, null, null);
    }
  }

  private BinaryCasSerDes loader() {
    return ((CASImpl) cas).getBinaryCasSerDes();
  }
}
