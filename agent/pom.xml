<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>omp</groupId>
    <artifactId>omp-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>omp-agent</artifactId>
  <description>The Java agent, javac plugin and command line</description>

  <dependencies>
    <dependency>
      <groupId>omp</groupId>
      <artifactId>omp-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>omp</groupId>
      <artifactId>omp-platform-native</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-analysis</artifactId>
      <version>${asm.version}</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <version>${byte-buddy.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId>
      <artifactId>log4j-core</artifactId>
      <version>${log4j.version}</version>
    </dependency>
  </dependencies>
</project>
