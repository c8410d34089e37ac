<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt>
        <title>An invented letter</title>
      </titleStmt>
      <publicationStmt><p>A sample of heidelneural's.</p></publicationStmt>
      <sourceDesc><p>Born digital.</p></sourceDesc>
    </fileDesc>
    <profileDesc>
      <correspDesc>
        <correspAction type="sent"><date when="1851-03-15"/></correspAction>
      </correspDesc>
    </profileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <p>Your letter came yesterday.</p>
      <p>We sail on 2 <lb/><hi>April</hi> 1851.</p>
    </body>
  </text>
</TEI>
