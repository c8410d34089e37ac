import java.io.FileInputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.uima.UIMAFramework;
import org.apache.uima.cas.*;
import org.apache.uima.cas.impl.XmiCasDeserializer;
import org.apache.uima.cas.text.AnnotationFS;
import org.apache.uima.util.CasCreationUtils;
import org.apache.uima.util.XMLInputSource;

/** Loads XMI files strictly, given a type system first, and prints each indexed structure. */
public class Dump {
  public static void main(String[] args) throws Exception {
    PrintStream out = new PrintStream(System.out, true, "UTF-8");
    var types = UIMAFramework.getXMLParser().parseTypeSystemDescription(new XMLInputSource(args[0]));
    CAS cas = CasCreationUtils.createCas(types, null, null);
    for (String file : Arrays.copyOfRange(args, 1, args.length)) {
      cas.reset();
      XmiCasDeserializer.deserialize(new FileInputStream(file), cas, false);
      for (Iterator<CAS> views = cas.getViewIterator(); views.hasNext(); ) {
        CAS view = views.next();
        String where = file + "\t" + view.getViewName() + "\t";
        out.println(where + "text " + hex(view.getDocumentText()));
        var all = view.getIndexRepository().getAllIndexedFS(cas.getTypeSystem().getTopType());
        while (all.hasNext()) {
          out.println(where + describe(all.next(), 2));
        }
      }
    }
  }

  static String describe(FeatureStructure structure, int depth) {
    if (structure == null || depth < 0) {
      return "-";
    }
    List<String> parts = new ArrayList<>(List.of(structure.getType().getShortName()));
    if (structure instanceof AnnotationFS) {
      parts.add(hex(((AnnotationFS) structure).getCoveredText()));
    } else if (structure instanceof StringArrayFS) {
      parts.add(hex(String.join("|", ((StringArrayFS) structure).toArray())));
    }
    for (Feature feature : structure.getType().getFeatures()) {
      boolean plain = feature.getRange().isPrimitive();
      parts.add(
          plain
              ? hex(structure.getFeatureValueAsString(feature))
              : describe(structure.getFeatureValue(feature), depth - 1));
    }
    return String.join(" ", parts);
  }

  static String hex(String text) {
    StringBuilder digits = new StringBuilder();
    String.valueOf(text).chars().forEach(unit -> digits.append(String.format("%04x", unit)));
    return digits.toString();
  }
}
