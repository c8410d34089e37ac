<?xml version="1.0" encoding="UTF-8"?>
<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.java</frameworkImplementation>
  <primitive>true</primitive>
  <annotatorImplementationName>org.heidelneural.uima.HeidelNeural</annotatorImplementationName>
  <analysisEngineMetaData>
    <name>HeidelNeural</name>
    <description>Finds and normalizes dates, times, durations and sets in text of any language.</description>
    <configurationParameters>
      <configurationParameter>
        <name>Language</name>
        <description>An ISO code or HeidelTime's name. If set, it wins over the document's language.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Type</name>
        <description>The domain: news (default), narratives, colloquial or scientific.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Date</name>
        <description>Whether to find dates. Default: true.</description>
        <type>Boolean</type>
      </configurationParameter>
      <configurationParameter>
        <name>Time</name>
        <description>Whether to find times. Default: true.</description>
        <type>Boolean</type>
      </configurationParameter>
      <configurationParameter>
        <name>Duration</name>
        <description>Whether to find durations. Default: true.</description>
        <type>Boolean</type>
      </configurationParameter>
      <configurationParameter>
        <name>Set</name>
        <description>Whether to find sets. Default: true.</description>
        <type>Boolean</type>
      </configurationParameter>
      <configurationParameter>
        <name>Temponym</name>
        <description>Whether to add the temponyms that HeidelTime finds. Default: false.</description>
        <type>Boolean</type>
      </configurationParameter>
      <configurationParameter>
        <name>ConvertDurations</name>
        <description>Whether to write 24 hours as a day, 60 minutes as an hour and 12 months as a year.</description>
        <type>Boolean</type>
      </configurationParameter>
      <configurationParameter>
        <name>locale</name>
        <description>HeidelTime's locale for the JVM. It is not honoured, and gives a warning.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Debugging</name>
        <description>HeidelTime's trace of its rules. It is not honoured, and gives a warning.</description>
        <type>Boolean</type>
      </configurationParameter>
      <configurationParameter>
        <name>Spans</name>
        <description>Where spans come from: auto (default), existing, neural, heideltime or both.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Normalizer</name>
        <description>What gives the values: neural (default) or heideltime.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Anchoring</name>
        <description>How values are anchored: corrected (default), or stock with HeidelTime's bugs.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Decoding</name>
        <description>How the model fills its slots: simultaneous, left-to-right or crf.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>MinConfidence</name>
        <description>Found timexes with a lower confidence, from 0 to 1, are dropped.</description>
        <type>Float</type>
      </configurationParameter>
      <configurationParameter>
        <name>Intervals</name>
        <description>Whether to add the intervals of HeidelTime's interval tagger. Default: false.</description>
        <type>Boolean</type>
      </configurationParameter>
      <configurationParameter>
        <name>WriteDkpro</name>
        <description>Whether to add DKPro's Date and Time as well. Default: false.</description>
        <type>Boolean</type>
      </configurationParameter>
      <configurationParameter>
        <name>WriteTokens</name>
        <description>Whether to add HeidelTime's sentences and tokens where there are none. Default: false.</description>
        <type>Boolean</type>
      </configurationParameter>
      <configurationParameter>
        <name>TimexType</name>
        <description>The type of timexes in place of HeidelTime's: one of your own, dkpro or duui.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Features</name>
        <description>That type's features, as in value=value,type=timex3Class. Default: by their names.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Dct</name>
        <description>The creation time of documents that have none.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>DctFormat</name>
        <description>How creation times are written, as in %d/%m/%Y.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>DctFrom</name>
        <description>Where creation times are: Type:feature, a CSV file, or a pattern on id or file name.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>LanguageFrom</name>
        <description>Where languages are: Type:feature, a CSV file, or a pattern on id or file name.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Override</name>
        <description>Those of domain,dct for which the parameters win over the document.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>View</name>
        <description>The view to tag. Default: the one that the annotator is given.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>SegmentType</name>
        <description>A type whose annotations are each anchored apart, such as the articles on a page.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Model</name>
        <description>The folder of a model other than the bundled one.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Rules</name>
        <description>A folder of your own HeidelTime resources.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Terms</name>
        <description>A CSV file of your own phrases, each with what it means.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Device</name>
        <description>Where the model runs: cpu (default) or cuda.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>SpacyModel</name>
        <description>The spaCy pipeline that serves HeidelTime's rules if a CAS has no tokens.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Executable</name>
        <description>The heidelneural command. Default: the one on the PATH.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Url</name>
        <description>The URL of a running heidelneural serve, to be used in place of starting one.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Token</name>
        <description>That service's token. Default: the environment's HEIDELNEURAL_TOKEN.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Timeout</name>
        <description>The seconds that one document may take. Default: 600.</description>
        <type>Integer</type>
      </configurationParameter>
    </configurationParameters>
    <configurationParameterSettings/>
    <typeSystemDescription>
      <imports>
        <import name="org.heidelneural.type.TypeSystem"/>
      </imports>
    </typeSystemDescription>
    <capabilities>
      <capability>
        <inputs/>
        <outputs>
          <type allAnnotatorFeatures="true">de.unihd.dbs.uima.types.heideltime.Timex3</type>
          <type allAnnotatorFeatures="true">org.heidelneural.type.TimexDetails</type>
        </outputs>
      </capability>
    </capabilities>
    <operationalProperties>
      <modifiesCas>true</modifiesCas>
      <multipleDeploymentAllowed>true</multipleDeploymentAllowed>
      <outputsNewCASes>false</outputsNewCASes>
    </operationalProperties>
  </analysisEngineMetaData>
</analysisEngineDescription>
