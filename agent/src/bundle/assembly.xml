<?xml version="1.0" encoding="UTF-8"?>
<!-- The contents of omp-agent.jar. docs/agent.md says which class loader holds each part. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>bundle</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../runtime/target/classes</directory>
      <outputDirectory/>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/../platform-native/target/classes</directory>
      <outputDirectory>META-INF/omp</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory/>
      <includes>
        <include>omp/agent/boot/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <!-- Not among the resources, where javac would look for the plugin while compiling it. -->
      <directory>${project.basedir}/src/bundle/META-INF</directory>
      <outputDirectory>META-INF</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory>META-INF/omp</outputDirectory>
      <excludes>
        <exclude>omp/agent/boot/**</exclude>
      </excludes>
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

  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>omp:*</exclude>
      </excludes>
      <outputDirectory>META-INF/omp</outputDirectory>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes>
          <exclude>**/module-info.class</exclude>
          <exclude>META-INF/*</exclude>
          <exclude>META-INF/maven/**</exclude>
          <exclude>META-INF/native-image/**</exclude>
          <exclude>META-INF/versions/24/**</exclude>
        </excludes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
