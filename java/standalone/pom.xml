<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.heidelneural</groupId>
    <artifactId>heidelneural-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>heidelneural-standalone</artifactId>
  <description>HeidelTimeStandalone and its command line, under HeidelTime's names.</description>

  <dependencies>
    <dependency>
      <groupId>org.heidelneural</groupId>
      <artifactId>heidelneural-uima</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.heidelneural</groupId>
      <artifactId>heidelneural-types</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.uima</groupId>
      <artifactId>uimaj-core</artifactId>
      <version>${uima.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <version>1.7.36</version>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Beside the artifact, one runnable jar with UIMA in it, as HeidelTime's has. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/${project.artifactId}.jar</outputFile>
              <artifactSet>
                <includes>
                  <include>org.heidelneural:*</include>
                  <include>org.apache.uima:uimaj-core</include>
                  <include>org.slf4j:*</include>
                </includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>org.slf4j</pattern>
                  <shadedPattern>org.heidelneural.shaded.slf4j</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>de.unihd.dbs.heideltime.standalone.HeidelTimeStandalone</mainClass>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>!wheel</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.junit.jupiter</groupId>
          <artifactId>junit-jupiter</artifactId>
          <version>5.14.2</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.dkpro.core</groupId>
          <artifactId>dkpro-core-io-text-asl</artifactId>
          <version>${dkpro.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
