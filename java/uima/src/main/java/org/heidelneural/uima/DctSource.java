package org.heidelneural.uima;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.uima.cas.Feature;
import org.apache.uima.cas.Type;
import org.apache.uima.cas.TypeSystem;

/** Takes a document's creation time from where DctFrom says that it is. */
interface DctSource {
  /** Gives the creation time as the source spells it, or null. */
  String find(Metadata metadata, TypeSystem types) throws Failure;

  static DctSource parse(String parameter) throws Failure {
    Matcher feature = Pattern.compile("([\\w.]+):(\\w+)").matcher(parameter);
    if (feature.matches()) {
      return byFeature(feature.group(1), feature.group(2));
    }
    if (parameter.matches("(?i).*\\.[ct]sv")) {
      Map<String, String> table = DctTable.read(Path.of(parameter));
      return byName(table::get);
    }
    return byName(new DctPattern(parameter)::find);
  }

  private static DctSource byFeature(String typeName, String featureName) {
    return (metadata, types) -> {
      Type type = Structures.resolve(types, typeName);
      List<String> known =
          type.getFeatures().stream()
              .filter(each -> each.getRange().isPrimitive())
              .map(Feature::getShortName)
              .collect(Collectors.toList());
      if (!known.contains(featureName)) {
        throw new Failure(
            String.format(
                "%s has no feature %s. Give one of: %s.",
                type.getName(), featureName, String.join(", ", known)));
      }
      return metadata.value(type.getName(), featureName);
    };
  }

  private static DctSource byName(UnaryOperator<String> lookUp) {
    return (metadata, types) ->
        names(metadata).stream().map(lookUp).filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** Lists the id, then the file's name with ever more of its folders, each also as a stem. */
  private static List<String> names(Metadata metadata) {
    List<String> names = new ArrayList<>();
    if (metadata.id() != null) {
      names.add(metadata.id());
    }
    String file = Objects.requireNonNullElse(metadata.file(), "").replace('\\', '/');
    if (file.matches("\\w+:/([^%]|%\\p{XDigit}{2})*+")) {
      file = URLDecoder.decode(file.replace("+", "%2B"), StandardCharsets.UTF_8);
    }
    for (int slash = file.length(); slash > 0; ) {
      slash = file.lastIndexOf('/', slash - 1);
      String tail = file.substring(slash + 1);
      names.add(tail);
      names.add(tail.replaceFirst("\\.[^./]+(\\.(gz|bz2|xz))??$", ""));
    }
    return names;
  }
}
