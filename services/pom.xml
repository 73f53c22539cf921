<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.plimsoll</groupId>
    <artifactId>plimsoll</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>plimsoll-services</artifactId>
  <packaging>pom</packaging>

  <modules>
    <module>libraries/core</module>
    <module>libraries/wire</module>
    <module>libraries/runtime</module>
    <module>libraries/testing</module>
    <module>libraries/datastores</module>
    <module>libraries/checkfile</module>
    <module>roles/measurer</module>
    <module>roles/evaluator</module>
    <module>roles/inference</module>
    <module>roles/catalog</module>
    <module>roles/notifier</module>
    <module>console</module>
    <module>client</module>
    <module>app</module>
    <module>distribution</module>
    <module>acceptance</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>boundary</id>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <bannedDependencies>
                  <message>No service depends on another: they share core, wire, runtime and schemas, and talk through topics.</message>
                  <excludes>
                    <exclude>io.plimsoll</exclude>
                  </excludes>
                  <includes>
                    <include>io.plimsoll:plimsoll-schemas</include>
                    <include>io.plimsoll:plimsoll-core</include>
                    <include>io.plimsoll:plimsoll-wire</include>
                    <include>io.plimsoll:plimsoll-runtime</include>
                    <include>io.plimsoll:plimsoll-checkfile</include>
                    <include>io.plimsoll:plimsoll-testing:*:jar:test</include>
                    <include>io.plimsoll:plimsoll-app:*:pom:test</include>
                    <include>io.plimsoll:plimsoll-distribution:*:pom:test</include>
                  </includes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
