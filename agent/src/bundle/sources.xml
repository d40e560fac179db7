<?xml version="1.0" encoding="UTF-8"?>
<!-- The sources of the three modules that omp-agent.jar is made of. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>sources</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../runtime/src/main/java</directory>
      <outputDirectory/>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../platform-native/src/main/java</directory>
      <outputDirectory/>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../agent/src/main/java</directory>
      <outputDirectory/>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>META-INF</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>NOTICE</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
