<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.heidelneural</groupId>
    <artifactId>heidelneural-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>heidelneural-bincas</artifactId>
  <description>Reads and changes binary CASes for Python. It runs on UIMA 3, in a JVM of its own.</description>

  <dependencies>
    <dependency>
      <groupId>org.apache.uima</groupId>
      <artifactId>uimaj-core</artifactId>
      <version>${uima.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>1.7.36</version>
      <scope>runtime</scope>
    </dependency>
    <!-- The gateway brings it. -->
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.2</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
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
                  <include>org.apache.uima:uimaj-core</include>
                  <include>org.slf4j:*</include>
                </includes>
              </artifactSet>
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
          <artifactId>dkpro-core-io-bincas-asl</artifactId>
          <version>${dkpro.version}</version>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.dkpro.core</groupId>
          <artifactId>dkpro-core-api-segmentation-asl</artifactId>
          <version>${dkpro.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
