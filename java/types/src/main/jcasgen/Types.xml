<?xml version="1.0" encoding="UTF-8"?>
<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier">
  <imports>
    <import location="../../../../../typesystems/HeidelTime.xml"/>
    <import location="../../../../../typesystems/HeidelNeural.xml"/>
  </imports>
</typeSystemDescription>
