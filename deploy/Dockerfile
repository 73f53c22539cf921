# From the root of a checkout that has been packaged:
#   docker build -f deploy/Dockerfile -t plimsoll .
# In the unpacked archive, add: --build-arg PROGRAM=program

# RocksDB and DuckDB need glibc.
FROM eclipse-temurin:17-jre-noble
ARG PROGRAM=services/app/target/quarkus-app

RUN groupadd --gid 10001 plimsoll \
 && useradd --uid 10001 --gid 10001 --home-dir /var/lib/plimsoll --no-create-home plimsoll \
 && install -d -o 10001 -g 0 -m 0770 /var/lib/plimsoll

# The program belongs to root. It writes only to /var/lib/plimsoll and /tmp.
COPY plimsoll LICENSE /opt/plimsoll/
COPY ${PROGRAM} /opt/plimsoll/program

ENV PATH=/opt/plimsoll:$PATH
ENV PLIMSOLL_HOME=/var/lib/plimsoll
ENV QUARKUS_HTTP_HOST=0.0.0.0

# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /opt/plimsoll
EXPOSE 8080
ENTRYPOINT ["plimsoll"]
CMD ["serve"]
