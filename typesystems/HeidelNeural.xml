<?xml version="1.0" encoding="UTF-8"?>
<!-- heidelneural's own type. It needs the types in HeidelTime.xml. -->
<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <types>
    <typeDescription>
      <name>org.heidelneural.type.TimexDetails</name>
      <description>How a Timex3 got its value.</description>
      <supertypeName>uima.tcas.Annotation</supertypeName>
      <features>
        <featureDescription>
          <name>timex</name>
          <description>The timex, which has the same offsets.</description>
          <rangeTypeName>de.unihd.dbs.uima.types.heideltime.Timex3</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>cir</name>
          <description>The value before anchoring, such as UNDEF-last-day.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>confidence</name>
          <description>From 0 to 1. It is 1 for a value from HeidelTime's rules.</description>
          <rangeTypeName>uima.cas.Double</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>anchor</name>
          <description>The date that the value was counted from, if any.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>replacedValue</name>
          <description>The value that the timex had before, if any.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>modelVersion</name>
          <description>The model or rules that gave the value.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>zone</name>
          <description>The time zone that the text states, such as CET or +09:00.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>begin_point</name>
          <description>The value with which a duration or a range begins, if known.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
        <featureDescription>
          <name>end_point</name>
          <description>The value with which a duration or a range ends, if known.</description>
          <rangeTypeName>uima.cas.String</rangeTypeName>
        </featureDescription>
      </features>
    </typeDescription>
  </types>
</typeSystemDescription>
