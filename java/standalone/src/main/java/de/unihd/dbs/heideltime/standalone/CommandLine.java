package de.unihd.dbs.heideltime.standalone;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Hands the jar's arguments to {@code heidelneural standalone}. */
final class CommandLine {
  private static final String VARIABLE = "HEIDELNEURAL_EXECUTABLE";

  private CommandLine() {}

  /** Gives the exit status. Wrappers count offsets in the text, so it is not escaped by default. */
  static int run(String[] arguments) {
    String executable = System.getenv().getOrDefault(VARIABLE, "heidelneural");
    List<String> command = new ArrayList<>(List.of(executable, "standalone", "--no-escape"));
    command.addAll(List.of(arguments));
    try {
      Process process = new ProcessBuilder(command).inheritIO().start();
      Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
      return process.onExit().join().exitValue();
    } catch (IOException e) {
      System.err.println(
          e.getMessage() + ". Put heidelneural on the PATH, or set " + VARIABLE + " to it.");
      return 2;
    }
  }
}
