package org.heidelneural.bincas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.uima.fit.factory.AnalysisEngineFactory.createEngine;
import static org.apache.uima.fit.factory.CollectionReaderFactory.createReader;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.tudarmstadt.ukp.dkpro.core.api.metadata.type.DocumentMetaData;
import java.io.InputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.uima.UIMAFramework;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.FeatureStructure;
import org.apache.uima.cas.SerialFormat;
import org.apache.uima.cas.Type;
import org.apache.uima.cas.text.AnnotationFS;
import org.apache.uima.fit.factory.FsIndexFactory;
import org.apache.uima.fit.factory.TypePrioritiesFactory;
import org.apache.uima.fit.factory.TypeSystemDescriptionFactory;
import org.apache.uima.fit.util.FSUtil;
import org.apache.uima.resource.metadata.FsIndexDescription;
import org.apache.uima.resource.metadata.TypeSystemDescription;
import org.apache.uima.util.CasCreationUtils;
import org.apache.uima.util.CasIOUtils;
import org.apache.uima.util.CasLoadMode;
import org.apache.uima.util.XMLInputSource;
import org.dkpro.core.io.bincas.BinaryCasReader;
import org.dkpro.core.io.bincas.BinaryCasWriter;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** DKPro Core writes every form, one run of the command tags them all, and DKPro reads them. */
class DkproFilesTest {
  private static final String NOTE = "org.example.Note";
  private static final String TOKEN = "de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token";
  private static final String TIMEX = "de.unihd.dbs.uima.types.heideltime.Timex3";
  private static final String TEXT = "😀 She arrived yesterday.\0\f";

  @TempDir private static Path folder;
  private static CAS given;
  private static String said;

  static List<String> forms() {
    return List.of(
        "S",
        "S+",
        "0",
        "4",
        "6",
        "6+",
        "BINARY_TSI",
        "COMPRESSED_TSI",
        "COMPRESSED_FILTERED_TS",
        "COMPRESSED_FILTERED_TSI");
  }

  @BeforeAll
  static void writeAndTag() throws Exception {
    given = document();
    Path in = folder.resolve("in");
    for (String form : forms()) {
      write(in.resolve(form), form, "typesystem.bin");
    }
    write(in.resolve("bare"), "6", null);
    byte[] whole = Files.readAllBytes(in.resolve("COMPRESSED_FILTERED_TSI/a.bcas"));
    Files.write(in.resolve("cut.bcas"), Arrays.copyOf(whole, whole.length - 40));
    Files.writeString(in.resolve("text.bcas"), "<?xml version=\"1.0\"?><a/>");
    try (var out = new ObjectOutputStream(Files.newOutputStream(in.resolve("map.ser")))) {
      out.writeObject(new HashMap<String, String>());
    }
    String[] command = {"heidelneural", "tag", "in", "-o", "out", "--dct", "2022-03-15"};
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(1, process.waitFor(), said);
  }

  @ParameterizedTest
  @MethodSource("forms")
  void dkproReadsTheTimexAndAllElseAsItWas(String form) throws Exception {
    Path file = folder.resolve("out").resolve(form).resolve("a.bcas");
    assertTrue(Files.exists(file), said);
    var source = new XMLInputSource("../../typesystems/HeidelTime.xml");
    var heidelTime = UIMAFramework.getXMLParser().parseTypeSystemDescription(source);
    CAS cas = create(CasCreationUtils.mergeTypeSystems(List.of(types(), heidelTime)));
    createReader(BinaryCasReader.class, BinaryCasReader.PARAM_SOURCE_LOCATION, file.toString())
        .getNext(cas);
    List<AnnotationFS> timexes =
        new ArrayList<>(cas.getAnnotationIndex(cas.getTypeSystem().getType(TIMEX)));
    assertEquals(1, timexes.size());
    assertEquals("yesterday", timexes.get(0).getCoveredText());
    assertEquals("2022-03-14", FSUtil.getFeature(timexes.get(0), "timexValue", String.class));
    assertEquals(foreign(given), foreign(cas));
  }

  @ParameterizedTest
  @ValueSource(strings = {"BINARY_TSI", "COMPRESSED_TSI", "COMPRESSED_FILTERED_TSI"})
  void theFormTheIndexesAndTheOrderOfTypesStay(String form) throws Exception {
    CAS cas = CasCreationUtils.createCas();
    try (InputStream file = Files.newInputStream(folder.resolve("out/" + form + "/a.bcas"))) {
      assertEquals(
          SerialFormat.valueOf(form), CasIOUtils.load(file, null, cas, CasLoadMode.REINIT));
    }
    assertEquals(1, cas.getIndexRepository().getIndex("notes").size());
    assertEquals(foreign(given), foreign(cas));
  }

  @Test
  void eachBadFileFailsWithItsCause() {
    for (String cause :
        List.of(
            "a.bcas: this binary CAS holds no type system",
            "cut.bcas: the binary CAS is damaged",
            "text.bcas: it is in none of UIMA's binary forms",
            "map.ser: it holds Java objects that are no CAS",
            "4 failed")) {
      assertTrue(said.contains(cause), said);
    }
    assertFalse(Files.exists(folder.resolve("out/map.ser")));
  }

  private static TypeSystemDescription types() throws Exception {
    var types =
        (TypeSystemDescription) TypeSystemDescriptionFactory.createTypeSystemDescription().clone();
    var note = types.addType(NOTE, "", CAS.TYPE_NAME_ANNOTATION);
    note.addFeature("tags", "", CAS.TYPE_NAME_STRING_ARRAY);
    note.addFeature("others", "", CAS.TYPE_NAME_FS_ARRAY, CAS.TYPE_NAME_ANNOTATION, false);
    note.addFeature("weight", "", CAS.TYPE_NAME_FLOAT);
    return types;
  }

  private static CAS create(TypeSystemDescription types) throws Exception {
    var key = FsIndexFactory.createFsIndexKeyDescription("weight");
    FsIndexDescription[] indexes = {
      FsIndexFactory.createFsIndexDescription("notes", "sorted", NOTE, true, key)
    };
    return CasCreationUtils.createCas(
        types, TypePrioritiesFactory.createTypePriorities(NOTE, TOKEN), indexes);
  }

  /** It has what XMI cannot hold: a zero character, and a null among strings. */
  private static CAS document() throws Exception {
    CAS cas = create(types());
    DocumentMetaData.create(cas).setDocumentId("a");
    cas.setDocumentText(TEXT);
    Type token = cas.getTypeSystem().getType(TOKEN);
    cas.addFsToIndexes(cas.createAnnotation(token, 3, 6));
    AnnotationFS note = cas.createAnnotation(cas.getTypeSystem().getType(NOTE), 3, 6);
    FSUtil.setFeature(note, "tags", "a b", "", null);
    FSUtil.setFeature(note, "others", List.of(cas.createAnnotation(token, 7, 14)));
    FSUtil.setFeature(note, "weight", 0.1f);
    cas.addFsToIndexes(note);
    CAS second = cas.createView("second");
    second.setDocumentText("Other.");
    second.addFsToIndexes(second.createAnnotation(token, 0, 5));
    return cas;
  }

  private static void write(Path target, String form, String types) throws Exception {
    createEngine(
            BinaryCasWriter.class,
            BinaryCasWriter.PARAM_TARGET_LOCATION,
            target.toString(),
            BinaryCasWriter.PARAM_FORMAT,
            form,
            BinaryCasWriter.PARAM_FILENAME_EXTENSION,
            ".bcas",
            BinaryCasWriter.PARAM_TYPE_SYSTEM_LOCATION,
            types)
        .process(given);
  }

  /** Prints each view's text, and in their order its annotations with all that they refer to. */
  private static List<String> foreign(CAS cas) {
    List<String> lines = new ArrayList<>();
    for (CAS view : Listing.views(cas)) {
      lines.add(view.getViewName() + view.getDocumentText());
      for (FeatureStructure each : view.getAnnotationIndex()) {
        if (!each.getType().getShortName().matches("Timex.*|MetaDataStringField")) {
          String withoutIds = each.toString().replaceAll(":\\d+", "");
          lines.add(
              withoutIds.lines().map(String::strip).sorted().collect(Collectors.joining("|")));
        }
      }
    }
    return lines;
  }
}
