<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>pi</artifactId>
  <version>1.0</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <!-- 1. The API, and the agent's jar. -->
    <dependency>
      <groupId>omp</groupId>
      <artifactId>omp-agent</artifactId>
      <version>0.1.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>pi</finalName>
    <plugins>
      <!-- 2. Put the jar's path in ${omp:omp-agent:jar}. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.9.0</version>
        <executions>
          <execution>
            <goals>
              <goal>properties</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <!-- 3. Compile with the agent. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <fork>true</fork>
          <compilerArgs>
            <arg>-J-javaagent:${omp:omp-agent:jar}</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <!-- 4. Test with the agent. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <argLine>"-javaagent:${omp:omp-agent:jar}"</argLine>
        </configuration>
      </plugin>
      <!-- 5. Optional: one jar that starts the agent itself, for java -jar target/pi.jar. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Main-Class>example.Pi</Main-Class>
                    <Launcher-Agent-Class>omp.agent.boot.Agent</Launcher-Agent-Class>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Where no agent is allowed: mvn -Pwoven package, then java -cp target/pi.jar example.Pi. -->
    <profile>
      <id>woven</id>
      <build>
        <plugins>
          <plugin>
            <groupId>net.bytebuddy</groupId>
            <artifactId>byte-buddy-maven-plugin</artifactId>
            <version>1.18.7</version>
            <executions>
              <execution>
                <goals>
                  <goal>transform</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <failFast>true</failFast>
              <initialization>
                <entryPoint>DECORATE</entryPoint>
              </initialization>
              <transformations>
                <transformation>
                  <groupId>omp</groupId>
                  <artifactId>omp-agent</artifactId>
                  <version>0.1.0</version>
                  <plugin>omp.agent.boot.ByteBuddyPlugin</plugin>
                </transformation>
              </transformations>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
