package org.heidelneural.bincas;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.StringWriter;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.uima.UIMAException;
import org.apache.uima.UIMAFramework;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.SerialFormat;
import org.apache.uima.cas.impl.XmiCasDeserializer;
import org.apache.uima.cas.impl.XmiCasSerializer;
import org.apache.uima.resource.metadata.TypeSystemDescription;
import org.apache.uima.util.CasCreationUtils;
import org.apache.uima.util.CasIOUtils;
import org.apache.uima.util.TypeSystemUtil;
import org.apache.uima.util.XMLInputSource;
import org.xml.sax.SAXException;

/**
 * What Python calls. Each method takes JSON and returns {@code {"result": ...}}, or {@code
 * {"refusal": "the cause and the fix"}}. Bytes are in Base64.
 *
 * <p>Most forms hold Java objects, if only their type system. This JVM makes no object from a file
 * but UIMA's three plain containers, strings and arrays.
 */
public final class BinaryCas {
  private static final String ALLOWED =
      "maxdepth=8;maxarray=268435456;java.lang.String;"
          + "org.apache.uima.cas.impl.CASCompleteSerializer;"
          + "org.apache.uima.cas.impl.CASMgrSerializer;"
          + "org.apache.uima.cas.impl.CASSerializer;!*";

  static {
    ObjectInputFilter.Config.setSerialFilter(ObjectInputFilter.Config.createFilter(ALLOWED));
  }

  private final Gson gson = new Gson();

  private static final class Request {
    String cas;

    /** The serialized type system, for a form that holds none. */
    String storedTypes;

    /** The XML of the result's type system. */
    String types;

    Edits edits;
    boolean asXmi;
  }

  /** Gives a file's type system as XML, and its {@link Listing}. */
  public synchronized String read(String json) {
    return reply(
        () -> {
          CAS cas = load(gson.fromJson(json, Request.class)).cas;
          StringWriter types = new StringWriter();
          TypeSystemUtil.typeSystem2TypeSystemDescription(cas.getTypeSystem()).toXML(types);
          return Map.of("types", types.toString(), "listing", new Listing(cas));
        });
  }

  /** Gives a file with more types and with the edits, in its own form or as XMI. */
  public synchronized String write(String json) {
    return reply(
        () -> {
          Request request = gson.fromJson(json, Request.class);
          Stored stored = load(request);
          CAS changed = request.edits.apply(stored.cas, parse(request.types));
          return encode(request.asXmi ? xmi(changed) : stored.save(changed));
        });
  }

  /** Converts XMI to the form that DKPro writes by default. */
  public synchronized String fromXmi(String json) {
    return reply(
        () -> {
          Request request = gson.fromJson(json, Request.class);
          CAS cas = CasCreationUtils.createCas(parse(request.types), null, null);
          try {
            XmiCasDeserializer.deserialize(new ByteArrayInputStream(decode(request.cas)), cas);
          } catch (SAXException e) {
            String fix = "Give the whole --typesystem, or leave out --to.";
            throw new Refusal("converting would lose data (" + brief(e) + "). " + fix);
          }
          ByteArrayOutputStream out = new ByteArrayOutputStream();
          CasIOUtils.save(cas, out, SerialFormat.COMPRESSED_FILTERED_TSI);
          return encode(out.toByteArray());
        });
  }

  private static Stored load(Request request)
      throws IOException, ReflectiveOperationException, UIMAException, Refusal {
    return new Stored(
        decode(request.cas), request.storedTypes == null ? null : decode(request.storedTypes));
  }

  private static byte[] xmi(CAS cas) throws Refusal {
    SAXException failure = null;
    for (boolean isXml11 : new boolean[] {false, true}) {
      try {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        XmiCasSerializer.serialize(cas, null, out, false, null, null, isXml11);
        return out.toByteArray();
      } catch (SAXException e) {
        failure = e;
      }
    }
    throw new Refusal("XML cannot hold the CAS (" + brief(failure) + "). Leave out --to.");
  }

  private static TypeSystemDescription parse(String xml) throws UIMAException {
    var source = new XMLInputSource(new ByteArrayInputStream(xml.getBytes(UTF_8)), null);
    return UIMAFramework.getXMLParser().parseTypeSystemDescription(source);
  }

  private String reply(Callable<Object> call) {
    Map<String, Object> reply = new HashMap<>();
    try {
      reply.put("result", call.call());
    } catch (Refusal e) {
      reply.put("refusal", e.getMessage());
    } catch (Exception | StackOverflowError | AssertionError e) {
      reply.put("refusal", explain(e));
    }
    return gson.toJson(reply);
  }

  private static String explain(Throwable error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof InvalidClassException || cause instanceof ClassNotFoundException) {
        return "it holds Java objects that are no CAS, and those are never loaded. "
            + Stored.EXPORT;
      }
    }
    return "the binary CAS is damaged (" + brief(error) + "). Copy or write the file again.";
  }

  private static String brief(Throwable error) {
    String said = error.getMessage() == null ? error.toString() : error.getMessage();
    return said.substring(0, Math.min(200, said.length())).replaceAll("[\\s\\p{Cntrl}]+", " ");
  }

  private static byte[] decode(String bytes) {
    return Base64.getDecoder().decode(bytes);
  }

  private static String encode(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
