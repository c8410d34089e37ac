import de.unihd.dbs.uima.types.heideltime.Timex3;
import java.io.FileInputStream;
import java.util.List;
import org.apache.uima.UIMAFramework;
import org.apache.uima.analysis_engine.AnalysisEngineDescription;
import org.apache.uima.cas.impl.XmiCasDeserializer;
import org.apache.uima.util.CasCreationUtils;
import org.apache.uima.util.XMLInputSource;

/** Runs HeidelTime from its own descriptor: TYPE_SYSTEM XMI... Prints each timex's text and value. */
public class StockHeidelTime {
  public static void main(String[] args) throws Exception {
    var parser = UIMAFramework.getXMLParser();
    AnalysisEngineDescription description =
        parser.parseAnalysisEngineDescription(
            new XMLInputSource(Timex3.class.getResource("/desc/annotator/HeidelTime.xml")));
    var types = parser.parseTypeSystemDescription(new XMLInputSource(args[0]));
    description.getAnalysisEngineMetaData().setTypeSystem(types);
    var engine = UIMAFramework.produceAnalysisEngine(description);
    for (String file : List.of(args).subList(1, args.length)) {
      var cas = CasCreationUtils.createCas(types, null, null);
      try (var input = new FileInputStream(file)) {
        XmiCasDeserializer.deserialize(input, cas);
      }
      engine.process(cas);
      for (var timex : cas.getJCas().getAnnotationIndex(Timex3.class)) {
        System.out.println(timex.getCoveredText() + "=" + timex.getTimexValue());
      }
    }
  }
}
