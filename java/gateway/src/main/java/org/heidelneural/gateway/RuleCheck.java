package org.heidelneural.gateway;

import de.unihd.dbs.uima.annotator.heideltime.resources.Language;
import de.unihd.dbs.uima.annotator.heideltime.resources.RePatternManager;
import de.unihd.dbs.uima.annotator.heideltime.resources.ResourceScanner;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds the faults in a user's rules on which HeidelTime would exit, hang or skip a rule. */
final class RuleCheck {
  /** A fault that every document would meet. The message has the file, the line and the fix. */
  static final class BadRule extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BadRule(String message) {
      super(message);
    }
  }

  private static final Pattern RULE =
      Pattern.compile("RULENAME=\".*?\",EXTRACTION=\"(.*?)\",NORM_VALUE=\".*?\"");
  private static final Pattern FAST_CHECK = Pattern.compile("FAST_CHECK=\"(.*?)\"");
  private static final Pattern VARIABLE = Pattern.compile("%(re[a-zA-Z0-9]*)");
  private static final Pattern TABLE = Pattern.compile("%(\\w+)\\(group\\(");
  private static final Pattern TEMPLATE = Pattern.compile("(?:NORM_\\w+|EMPTY_VALUE)=\"(.*?)\"");
  private static final Pattern CALL =
      Pattern.compile(
          "%(?:(?:SUBSTRING|LOWERCASE|UPPERCASE|SUM|CHINESENUMBERS)%|\\w+)\\(|group\\(\\d+\\)");

  private final String language;
  private final RePatternManager patterns;

  private RuleCheck(String language, boolean temponyms) {
    this.language = language;
    patterns = RePatternManager.getInstance(Language.getLanguageFromString(language), temponyms);
  }

  /** Checks the rule files that were offered as this language, if they are a user's. */
  static void run(String language, RuleSet source, boolean temponyms) throws IOException {
    if (source.folder == null) {
      return;
    }
    RuleCheck check = new RuleCheck(language, temponyms);
    for (String key : ResourceScanner.getInstance().getRules(language).keySet()) {
      Path file = Path.of(source.folder, "rules", "resources_rules_" + key + ".txt");
      String[] lines =
          new String(Files.readAllBytes(file), StandardCharsets.UTF_8).split("\r\n?|\n");
      String stock = stockText(source.language + "/rules/" + file.getFileName());
      for (int i = 0; i < lines.length; i++) {
        String fault = check.fault(lines[i], stock.contains(lines[i]));
        if (fault != null) {
          throw new BadRule(file + ", line " + (i + 1) + ": " + fault);
        }
      }
    }
  }

  private static String stockText(String path) throws IOException {
    try (InputStream file = ResourceScanner.class.getResourceAsStream("/" + path)) {
      return file == null ? "" : new String(file.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  /** One of HeidelTime's Dutch rules lacks its table, so a stock line may, and a copy loads. */
  private String fault(String line, boolean isStock) {
    if (line.startsWith("//") || !line.contains("RULENAME")) {
      return null;
    }
    Matcher rule = RULE.matcher(line);
    if (!rule.find()) {
      return "HeidelTime cannot read this rule. "
          + "Write it as RULENAME=\"...\",EXTRACTION=\"...\",NORM_VALUE=\"...\".";
    }
    for (Matcher table = TABLE.matcher(line); !isStock && table.find(); ) {
      if (!ResourceScanner.getInstance().getNormalizations(language).containsKey(table.group(1))) {
        return missing("normalization", table.group(1));
      }
    }
    for (Matcher template = TEMPLATE.matcher(line); template.find(); ) {
      String rest = CALL.matcher(template.group(1)).replaceAll("");
      if (rest.contains("%") || rest.contains("group")) {
        return template.group() + " holds an unfinished call. Write it as %normName(group(1)).";
      }
    }
    String fault = patternFault(rule.group(1));
    Matcher fast = FAST_CHECK.matcher(line);
    return fault == null && fast.find() ? patternFault(fast.group(1)) : fault;
  }

  private String patternFault(String pattern) {
    StringBuilder expanded = new StringBuilder();
    Matcher variable = VARIABLE.matcher(pattern);
    try {
      while (variable.find()) {
        if (!patterns.containsKey(variable.group(1))) {
          return missing("repattern", variable.group(1));
        }
        variable.appendReplacement(expanded, patterns.get(variable.group(1)));
      }
      Pattern.compile(variable.appendTail(expanded).toString());
      return null;
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      String cause =
          e instanceof PatternSyntaxException
              ? ((PatternSyntaxException) e).getDescription()
              : e.getMessage();
      return "the rule is no regular expression (" + cause + "). Mend it or its %re patterns.";
    }
  }

  private static String missing(String kind, String key) {
    return String.format(
        "%%%s is not defined. Mend the name, or add %s/resources_%s_%s.txt.", key, kind, kind, key);
  }
}
