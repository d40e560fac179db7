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
      <includes>
        <include>org.ow2.asm:*</include>
        <include>net.java.dev.jna:jna</include>
      </includes>
      <outputDirectory>META-INF/omp</outputDirectory>
      <unpack>true</unpack>
      <unpackOptions>
        <!-- JNA's native libraries only for the systems that platform-native binds. -->
        <includes>
          <include>org/**/*.class</include>
          <include>com/**/*.class</include>
          <include>com/sun/jna/linux-*/*</include>
          <include>com/sun/jna/win32-*/*</include>
        </includes>
      </unpackOptions>
    </dependencySet>
    <!-- Large and seldom needed, so these stay packed. -->
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>net.bytebuddy:byte-buddy</include>
        <include>org.apache.logging.log4j:*</include>
      </includes>
      <outputDirectory>META-INF/omp/lib</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
    </dependencySet>
    <!-- What Log4j reads by URL. Without its PropertySource service, it ignores the
         log4j2.* properties that are meant for the application's own Log4j. -->
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.apache.logging.log4j:*</include>
      </includes>
      <outputDirectory>META-INF/omp</outputDirectory>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>Log4j-charsets.properties</include>
          <include>META-INF/org/**/Log4j2Plugins.dat</include>
          <include>META-INF/services/*Provider</include>
        </includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
