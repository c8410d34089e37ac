package org.heidelneural.gateway;

import de.unihd.dbs.uima.annotator.heideltime.HeidelTime;
import de.unihd.dbs.uima.annotator.heideltime.resources.ResourceMap;
import de.unihd.dbs.uima.annotator.heideltime.resources.ResourceScanner;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.JarURLConnection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.jar.JarEntry;

/**
 * Shows HeidelTime the resource files of a rule set when they are first needed.
 *
 * <p>Left alone, its scanner spends three seconds matching each file in its jar against each of 252
 * languages, and looks for a user's files only beside that jar. So it gets a scanner that has
 * scanned nothing, and this class fills in its tables.
 */
final class Resources {
  /** Each kind's folder, and the scanner's field that lists its files by rule set. */
  private static final Map<String, String> KINDS =
      Map.of("repattern", "repatterns", "normalization", "normalizations", "rules", "rules");

  private final Map<String, Map<String, ResourceMap>> tables = new HashMap<>();

  Resources() throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Object scanner =
        unsafe
            .getMethod("allocateInstance", Class.class)
            .invoke(field(unsafe, "theUnsafe").get(null), ResourceScanner.class);
    for (Map.Entry<String, String> kind : KINDS.entrySet()) {
      tables.put(kind.getKey(), new HashMap<>());
      field(ResourceScanner.class, kind.getValue()).set(scanner, tables.get(kind.getKey()));
    }
    field(ResourceScanner.class, "languages").set(scanner, new HashSet<String>());
    field(ResourceScanner.class, "INSTANCE").set(null, scanner);
  }

  /** Offers a few pattern files from the jar as a language with no rules. */
  void offerPatterns(String language, String ruleSet, List<String> keys) {
    KINDS.keySet().forEach(kind -> tables.get(kind).put(language, new ResourceMap()));
    for (String key : keys) {
      String path = ruleSet + "/repattern/resources_repattern_" + key + ".txt";
      tables.get("repattern").get(language).putInnerFile(key, path);
    }
  }

  /**
   * Offers a rule set as a language, with only the wanted rule files. HeidelTime caches what it
   * loads by language, so each selection needs a name of its own.
   */
  void offer(String language, RuleSet source, Predicate<String> wantedRules) throws IOException {
    List<String> entries = source.folder == null ? entries(source.language + "/") : List.of();
    if (source.folder == null && entries.isEmpty()) {
      throw new IllegalArgumentException("it has no rules named " + source.language);
    }
    for (String kind : KINDS.keySet()) {
      ResourceMap files = new ResourceMap();
      Predicate<String> wanted =
          key -> key != null && (!kind.equals("rules") || wantedRules.test(key));
      for (String entry : entries) {
        String key = key(source.language + "/" + kind + "/resources_" + kind + "_", entry);
        if (wanted.test(key)) {
          files.putInnerFile(key, entry);
        }
      }
      File[] own = source.folder == null ? null : new File(source.folder, kind).listFiles();
      for (File file : own == null ? new File[0] : own) {
        String key = key("resources_" + kind + "_", file.getName());
        if (wanted.test(key)) {
          files.putOuterFile(key, file);
        }
      }
      tables.get(kind).put(language, files);
    }
  }

  private static String key(String prefix, String path) {
    return path.startsWith(prefix) && path.endsWith(".txt")
        ? path.substring(prefix.length(), path.length() - ".txt".length())
        : null;
  }

  private static List<String> entries(String prefix) throws IOException {
    JarURLConnection jar =
        (JarURLConnection) HeidelTime.class.getResource("HeidelTime.class").openConnection();
    List<String> names = new ArrayList<>();
    for (JarEntry entry : Collections.list(jar.getJarFile().entries())) {
      if (entry.getName().startsWith(prefix)) {
        names.add(entry.getName());
      }
    }
    return names;
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
