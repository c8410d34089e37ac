<?xml version="1.0" encoding="UTF-8"?>
<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <name>heidelneural</name>
  <description>All types that heidelneural writes.</description>
  <imports>
    <import location="HeidelTime.xml"/>
    <import location="DKProMetadata.xml"/>
    <import location="HeidelNeural.xml"/>
  </imports>
</typeSystemDescription>
