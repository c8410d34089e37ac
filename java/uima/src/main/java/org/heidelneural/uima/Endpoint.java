package org.heidelneural.uima;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;

/** Exchanges JSON with a running service. Threads may share it. */
final class Endpoint {
  static final String TOKEN_VARIABLE = "HEIDELNEURAL_TOKEN";
  private static final Gson GSON = new Gson();

  private final String url;
  private final String token;

  private static final class Refusal {
    String detail;
  }

  Endpoint(String url, String token) throws Failure {
    this.url = url.replaceFirst("/+$", "");
    this.token = token;
    if (!url.matches("(?i)https?://[\\w.:\\[\\]-]+(/[\\w.~/-]*)?")) {
      throw new Failure("Url cannot be " + url + ". Give one like http://127.0.0.1:9714.");
    }
    if (token != null && !token.matches("\\p{Print}+")) {
      throw new Failure("Token has a character that HTTP cannot carry. Use printable ASCII.");
    }
  }

  /** Posts the request, or gets the path if there is none. */
  <T> T call(String path, Object request, Class<T> replyType, int seconds)
      throws IOException, Failure {
    var connection = (HttpURLConnection) URI.create(url + path).toURL().openConnection();
    connection.setConnectTimeout(seconds * 1000);
    connection.setReadTimeout(seconds * 1000);
    connection.setInstanceFollowRedirects(false);
    if (token != null) {
      connection.setRequestProperty("Authorization", "Bearer " + token);
    }
    if (request != null) {
      connection.setDoOutput(true);
      connection.setRequestProperty("Content-Type", "application/json");
      try (OutputStream body = connection.getOutputStream()) {
        body.write(GSON.toJson(request).getBytes(UTF_8));
      }
    }
    int status = connection.getResponseCode();
    if (status == HttpURLConnection.HTTP_OK) {
      return parse(connection.getInputStream(), replyType, status);
    }
    String detail = parse(connection.getErrorStream(), Refusal.class, status).detail;
    throw detail == null || status == HttpURLConnection.HTTP_NOT_FOUND
        ? foreign(status, null)
        : new Failure(detail);
  }

  private <T> T parse(InputStream stream, Class<T> type, int status) throws IOException, Failure {
    try (stream) {
      T reply =
          stream == null ? null : GSON.fromJson(new String(stream.readAllBytes(), UTF_8), type);
      if (reply == null) {
        throw foreign(status, null);
      }
      return reply;
    } catch (JsonParseException e) {
      throw foreign(status, e);
    }
  }

  private Failure foreign(int status, Throwable cause) {
    return new Failure(
        url + " answered with status " + status + ", and not as heidelneural does. Check Url.",
        cause);
  }

  @Override
  public String toString() {
    return url;
  }
}
