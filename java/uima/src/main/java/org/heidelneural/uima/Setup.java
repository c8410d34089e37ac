package org.heidelneural.uima;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.uima.cas.TypeSystem;
import org.apache.uima.util.TypeSystemUtil;
import org.xml.sax.SAXException;

/** What the service makes of the parameters. It alone parses those that say where things are. */
final class Setup {
  boolean needsTokens;
  Map<String, Source> sources;

  /** The user's own timex type, if there is one and the type system is known. */
  Layer.Mapping layer;

  /** A lookup that the service knows by its key, and the features whose values it needs. */
  static final class Source {
    String key;
    String type;
    List<String> features;
  }

  /** The parameters that say where metadata is, each with the content of a table that it names. */
  static final class Request {
    private final Map<String, Map<String, String>> sources = new HashMap<>();
    private String typesystem;

    Request(Parameters parameters) throws Failure {
      add("lang", HeidelNeural.PARAM_LANGUAGE_FROM, parameters);
      add("dct", HeidelNeural.PARAM_DCT_FROM, parameters);
    }

    void describe(TypeSystem types) throws Failure {
      StringWriter xml = new StringWriter();
      try {
        TypeSystemUtil.typeSystem2TypeSystemDescription(types).toXML(xml);
      } catch (IOException | SAXException e) {
        throw new Failure("the type system cannot be written as XML (" + e + "). Mend it.", e);
      }
      typesystem = xml.toString();
    }

    private void add(String field, String name, Parameters parameters) throws Failure {
      String option = parameters.text(name);
      if (option != null) {
        try {
          boolean isTable = option.matches("(?i).*\\.[ct]sv");
          byte[] table = isTable ? Files.readAllBytes(Path.of(option)) : new byte[0];
          String content = Base64.getEncoder().encodeToString(table);
          sources.put(field, Map.of("option", option, "content", content));
        } catch (IOException | InvalidPathException e) {
          throw new Failure(option + " cannot be read (" + e + "). Check " + name + ".", e);
        }
      }
    }
  }

  /** Gives what each lookup needs from one CAS. */
  Map<String, Object> ask(Metadata metadata) {
    Map<String, Object> asked = new HashMap<>();
    sources.forEach(
        (field, source) -> {
          List<String> values =
              source.features.stream()
                  .map(feature -> metadata.value(source.type, feature))
                  .collect(Collectors.toList());
          asked.put(field, Map.of("key", source.key, "values", values));
        });
    return asked;
  }
}
