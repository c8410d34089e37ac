"""The names of the UIMA types that heidelneural reads and writes."""

_HEIDELTIME = "de.unihd.dbs.uima.types.heideltime."
_DKPRO = "de.tudarmstadt.ukp.dkpro.core.api."

INITIAL_VIEW = "_InitialView"

TOP = "uima.cas.TOP"
STRING = "uima.cas.String"
PRIMITIVES = frozenset(
    f"uima.cas.{name}"
    for name in ("Boolean", "Byte", "Short", "Integer", "Long", "Float", "Double", "String")
)
SOFA = "uima.cas.Sofa"
ANNOTATION = "uima.tcas.Annotation"
DOCUMENT_ANNOTATION = "uima.tcas.DocumentAnnotation"

TIMEX = _HEIDELTIME + "Timex3"
INTERVAL = _HEIDELTIME + "Timex3Interval"
DCT = _HEIDELTIME + "Dct"
SENTENCE = _HEIDELTIME + "Sentence"
TOKEN = _HEIDELTIME + "Token"

DKPRO_METADATA = _DKPRO + "metadata.type.DocumentMetaData"
DKPRO_FIELD = _DKPRO + "metadata.type.MetaDataStringField"
DKPRO_SENTENCE = _DKPRO + "segmentation.type.Sentence"
DKPRO_TOKEN = _DKPRO + "segmentation.type.Token"
DKPRO_POS = _DKPRO + "lexmorph.type.pos.POS"
DKPRO_DATE = _DKPRO + "ner.type.Date"
DKPRO_TIME = _DKPRO + "ner.type.Time"

DUUI_TIME = "org.texttechnologylab.annotation.type.Time"

DETAILS = "org.heidelneural.type.TimexDetails"
