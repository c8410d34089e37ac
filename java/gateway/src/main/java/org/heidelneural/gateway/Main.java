package org.heidelneural.gateway;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import javax.net.ServerSocketFactory;
import org.apache.uima.UIMAException;
import py4j.GatewayServer;

/**
 * Serves a {@link Gateway} on loopback, or an object of the class that the argument names.
 *
 * <p>The token comes on standard input, where other users cannot see it, and the port goes to
 * standard output. The JVM ends when standard input closes, which happens however the parent dies.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args)
      throws IOException, ReflectiveOperationException, UIMAException {
    PrintStream parent = System.out;
    System.setOut(System.err);
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    String token = input.readLine();
    if (token == null) {
      return;
    }
    Object served =
        args.length == 0 ? new Gateway() : Class.forName(args[0]).getConstructor().newInstance();
    GatewayServer server =
        new GatewayServer.GatewayServerBuilder(served)
            .javaAddress(InetAddress.getByName("127.0.0.1"))
            .javaPort(0)
            .authToken(token)
            .serverSocketFactory(new NoDelayFactory())
            .build();
    server.start();
    parent.println("port " + server.getListeningPort());
    parent.flush();
    // The parent keeps this output to explain a failed start. HeidelTime's would fill the disk.
    System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
    System.setOut(System.err);
    try {
      input.transferTo(Writer.nullWriter());
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  /** Without TCP_NODELAY, each reply of more than one packet waits 40 ms. */
  private static final class NoDelayFactory extends ServerSocketFactory {
    @Override
    public ServerSocket createServerSocket() throws IOException {
      return new ServerSocket() {
        @Override
        public Socket accept() throws IOException {
          Socket socket = super.accept();
          socket.setTcpNoDelay(true);
          return socket;
        }
      };
    }

    @Override
    public ServerSocket createServerSocket(int port) {
      throw new UnsupportedOperationException("py4j binds the socket itself");
    }

    @Override
    public ServerSocket createServerSocket(int port, int backlog) {
      return createServerSocket(port);
    }

    @Override
    public ServerSocket createServerSocket(int port, int backlog, InetAddress address) {
      return createServerSocket(port);
    }
  }
}
