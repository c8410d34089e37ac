<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.heidelneural</groupId>
  <artifactId>heidelneural-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <licenses>
    <license>
      <name>GPL-3.0-only</name>
    </license>
  </licenses>

  <modules>
    <module>gateway</module>
    <module>bincas</module>
    <module>types</module>
    <module>uima</module>
    <module>standalone</module>
  </modules>

  <properties>
    <maven.compiler.release>11</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <uima.version>3.5.0</uima.version>
    <dkpro.version>2.5.0</dkpro.version>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
        <configuration>
          <showWarnings>true</showWarnings>
          <compilerArgs>
            <!-- "path" and "options" speak of others' jars and of the JDK in use, not of this code. -->
            <arg>-Xlint:all,-path,-options</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.2</version>
        <configuration>
          <argLine>-XX:+UseSerialGC</argLine>
          <environmentVariables>
            <!-- Short runs need no optimizing compiler, here or in the gateways. -->
            <JDK_JAVA_OPTIONS>-XX:TieredStopAtLevel=1</JDK_JAVA_OPTIONS>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <!-- Otherwise a jar that was shaded would be shaded again. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The wheel's jars: nothing that tests need is fetched, and UIMA is the last for Java 11. -->
    <profile>
      <id>wheel</id>
      <activation>
        <property>
          <name>wheel</name>
        </property>
      </activation>
      <properties>
        <uima.version>3.4.1</uima.version>
        <maven.test.skip>true</maven.test.skip>
      </properties>
    </profile>
    <!-- Kept apart so that a newer JDK's new warnings cannot break an installation. -->
    <profile>
      <id>strict</id>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <googleJavaFormat>
                  <version>1.28.0</version>
                </googleJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
