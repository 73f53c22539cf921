<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.plimsoll</groupId>
    <artifactId>plimsoll-services</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>plimsoll-tables</artifactId>
  <description>Reads the metadata of Delta and Iceberg tables.</description>

  <dependencies>
    <dependency>
      <groupId>io.plimsoll</groupId>
      <artifactId>plimsoll-datastores</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>iceberg-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>delta-kernel-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>delta-kernel-defaults</artifactId>
    </dependency>
    <dependency>
      <groupId>io.plimsoll</groupId>
      <artifactId>plimsoll-testing</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>boundary</id>
            <configuration>
              <rules>
                <bannedDependencies>
                  <message>Table formats need only datastores: no Hadoop, Kafka, Quarkus or service.</message>
                  <excludes>
                    <exclude>io.plimsoll</exclude>
                    <exclude>io.quarkus</exclude>
                    <exclude>org.apache.hadoop</exclude>
                    <exclude>org.apache.kafka</exclude>
                  </excludes>
                  <includes>
                    <include>io.plimsoll:plimsoll-core</include>
                    <include>io.plimsoll:plimsoll-datastores</include>
                    <include>io.plimsoll:plimsoll-testing:*:jar:test</include>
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
