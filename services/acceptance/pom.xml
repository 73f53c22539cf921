<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.plimsoll</groupId>
    <artifactId>plimsoll-services</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>plimsoll-acceptance</artifactId>
  <description>Tests and benchmarks that drive the packaged program from outside.</description>

  <dependencies>
    <!-- Only so that the program is packaged first. The tests see none of its classes. -->
    <dependency>
      <groupId>io.plimsoll</groupId>
      <artifactId>plimsoll-app</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.plimsoll</groupId>
      <artifactId>plimsoll-schemas</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.plimsoll</groupId>
      <artifactId>plimsoll-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
