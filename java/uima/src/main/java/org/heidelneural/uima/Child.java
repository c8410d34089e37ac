package org.heidelneural.uima;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One run of the heidelneural command. It ends when its pipes close, and so with this JVM. */
final class Child {
  static final String EXECUTABLE =
      System.getenv().getOrDefault("HEIDELNEURAL_EXECUTABLE", "heidelneural");
  private static final int END_SECONDS = 10;

  private final Process process;
  private final CompletableFuture<String> lastWords = new CompletableFuture<>();

  /** Starts the command. Each line of its standard error goes to {@code messages}. */
  Child(List<String> command, Map<String, String> environment, Consumer<String> messages)
      throws Failure {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("PYTHONIOENCODING", "utf-8");
    builder.environment().putAll(environment);
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new Failure(
          e.getMessage() + ". Put heidelneural on the PATH, or set Executable to where it is.", e);
    }
    Thread listener = new Thread(() -> listen(messages), "heidelneural messages");
    listener.setDaemon(true);
    listener.start();
  }

  InputStream output() {
    return process.getInputStream();
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Asks the command to end, kills it if it does not, and gives its exit status. */
  int end() {
    try {
      process.getOutputStream().close();
      process.getInputStream().close();
      process.waitFor(END_SECONDS, SECONDS);
    } catch (IOException e) {
      process.destroy();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    kill();
    return process.onExit().join().exitValue();
  }

  void kill() {
    // The handle's method leaves standard error open for the listener.
    process.toHandle().destroyForcibly();
  }

  /** Ends the command, and gives the last thing that it said. */
  String complaint() {
    int status = end();
    String said = lastWords.completeOnTimeout("", END_SECONDS, SECONDS).join();
    return said.isEmpty() ? "it ended with status " + status + " and no message." : said;
  }

  private void listen(Consumer<String> messages) {
    String last = "";
    try (var lines = new BufferedReader(new InputStreamReader(process.getErrorStream(), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!line.isBlank()) {
          last = line.strip();
          messages.accept(line);
        }
      }
    } catch (IOException e) {
      last = e.toString();
    }
    lastWords.complete(last);
  }
}
