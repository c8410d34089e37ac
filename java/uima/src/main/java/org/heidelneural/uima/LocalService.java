package org.heidelneural.uima;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.uima.UIMAFramework;
import org.apache.uima.util.Level;

/**
 * A {@code heidelneural serve} of this JVM's own. Annotators that would start the same command
 * share it, and the last of them ends it. If it dies or hangs, the next call starts another.
 */
final class LocalService implements Service {
  private static final Map<List<String>, LocalService> SHARED = new HashMap<>();
  private static final String READY = "Serving on ";
  private static final int START_SECONDS = 300;

  private final List<String> command;
  private int users;
  private Child child;
  private Endpoint endpoint;

  private LocalService(List<String> command) {
    this.command = command;
  }

  static LocalService acquire(String executable, List<String> options) {
    List<String> command = new ArrayList<>(List.of(executable, "serve", "--port=0", "--until-eof"));
    command.add("--max-size=256");
    command.addAll(options);
    synchronized (SHARED) {
      LocalService service = SHARED.computeIfAbsent(command, LocalService::new);
      service.users++;
      return service;
    }
  }

  @Override
  public void release() {
    synchronized (SHARED) {
      if (--users > 0) {
        return;
      }
      SHARED.remove(command);
    }
    stop();
  }

  @Override
  public <T> T call(String path, Object request, Class<T> replyType, int seconds) throws Failure {
    Endpoint used = running();
    try {
      return used.call(path, request, replyType, seconds);
    } catch (SocketTimeoutException e) {
      replace(used);
      throw new Failure(
          "Python gave no answer in " + seconds + " s. Raise Timeout, or split the document.", e);
    } catch (IOException e) {
      replace(used);
      throw new Failure("Python died (" + e + "), and starts anew. Try the document again.", e);
    }
  }

  private synchronized Endpoint running() throws Failure {
    if (endpoint == null || !child.isAlive()) {
      stop();
      String token = UUID.randomUUID().toString();
      child = new Child(command, Map.of(Endpoint.TOKEN_VARIABLE, token), LocalService::log);
      endpoint = new Endpoint(announcedUrl(child), token);
    }
    return endpoint;
  }

  private synchronized void replace(Endpoint failed) {
    if (endpoint == failed) {
      child.kill();
      stop();
    }
  }

  private synchronized void stop() {
    if (child != null) {
      child.end();
    }
    child = null;
    endpoint = null;
  }

  private static String announcedUrl(Child starting) throws Failure {
    CompletableFuture<Void> deadline = new CompletableFuture<>();
    deadline.completeOnTimeout(null, START_SECONDS, SECONDS).thenRun(starting::kill);
    try {
      var lines = new BufferedReader(new InputStreamReader(starting.output(), UTF_8));
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.startsWith(READY)) {
          return line.substring(READY.length());
        }
      }
      throw new Failure("Python did not start: " + starting.complaint());
    } catch (IOException e) {
      throw new Failure("Python did not start: " + starting.complaint(), e);
    } finally {
      deadline.cancel(false);
    }
  }

  private static void log(String line) {
    UIMAFramework.getLogger(HeidelNeural.class).log(Level.FINE, line);
  }
}
