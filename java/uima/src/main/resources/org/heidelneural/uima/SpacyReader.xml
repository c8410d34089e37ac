<?xml version="1.0" encoding="UTF-8"?>
<collectionReaderDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <frameworkImplementation>org.apache.uima.java</frameworkImplementation>
  <implementationName>org.heidelneural.uima.SpacyReader</implementationName>
  <processingResourceMetaData>
    <name>SpacyReader</name>
    <description>Reads text, TimeML or JSONL into CASes with sentences, tokens, tags and metadata.</description>
    <configurationParameters>
      <configurationParameter>
        <name>Input</name>
        <description>A file, a ZIP archive, or a folder that is searched recursively.</description>
        <type>String</type>
        <mandatory>true</mandatory>
      </configurationParameter>
      <configurationParameter>
        <name>Types</name>
        <description>The types of sentences, tokens and creation time: heideltime (default) or dkpro.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Language</name>
        <description>An ISO code or HeidelTime's name, for documents that name no language.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Type</name>
        <description>The domain of documents that name none.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Dct</name>
        <description>The creation time of documents that have none.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>DctFrom</name>
        <description>Where creation times are: json:KEY, a CSV file, or a pattern on id or file name.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>LanguageFrom</name>
        <description>Where languages are: json:KEY, a CSV file, or a pattern on id or file name.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>SpacyModel</name>
        <description>The spaCy pipeline. Default: the smallest installed for the language, or a blank one.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Encoding</name>
        <description>The encoding of text files. Default: UTF-8.</description>
        <type>String</type>
      </configurationParameter>
      <configurationParameter>
        <name>Executable</name>
        <description>The heidelneural command. Default: the one on the PATH.</description>
        <type>String</type>
      </configurationParameter>
    </configurationParameters>
    <configurationParameterSettings/>
    <typeSystemDescription>
      <imports>
        <import name="org.heidelneural.type.TypeSystem"/>
      </imports>
    </typeSystemDescription>
    <capabilities/>
    <operationalProperties>
      <modifiesCas>true</modifiesCas>
      <multipleDeploymentAllowed>false</multipleDeploymentAllowed>
      <outputsNewCASes>true</outputsNewCASes>
    </operationalProperties>
  </processingResourceMetaData>
</collectionReaderDescription>
