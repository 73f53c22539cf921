"""Serves ClickHouse's engine, as its makers' library libchdb, over as much of ClickHouse's HTTP
interface as the JDBC driver uses. It has no accounts. Usage: clickhouse.py LIBRARY FOLDER PORT
"""
import ctypes
import re
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

LIBRARY, FOLDER, PORT = sys.argv[1:]
NOT_SETTINGS = {"query_id", "database", "compress", "decompress", "enable_http_compression", "wait_end_of_query"}

chdb = ctypes.CDLL(LIBRARY)
POINTER = ctypes.c_void_p
for name, result, arguments in [
    ("connect", ctypes.POINTER(POINTER), [ctypes.c_int, ctypes.POINTER(ctypes.c_char_p)]),
    ("close_conn", None, [ctypes.POINTER(POINTER)]),
    ("query", POINTER, [POINTER, ctypes.c_char_p, ctypes.c_char_p]),
    ("result_error", ctypes.c_char_p, [POINTER]),
    ("result_buffer", POINTER, [POINTER]),
    ("result_length", ctypes.c_size_t, [POINTER]),
    ("destroy_query_result", None, [POINTER]),
]:
    function = getattr(chdb, "chdb_" + name)
    function.restype, function.argtypes = result, arguments


class QueryError(Exception):
    pass


def connect():
    return chdb.chdb_connect(2, (ctypes.c_char_p * 2)(b"clickhouse", f"--path={FOLDER}".encode()))


def run(connection, sql, output="TSV"):
    result = chdb.chdb_query(connection.contents, sql.encode(), output.encode())
    try:
        if error := chdb.chdb_result_error(result):
            raise QueryError(error.decode(errors="replace"))
        return ctypes.string_at(chdb.chdb_result_buffer(result), chdb.chdb_result_length(result))
    finally:
        chdb.chdb_destroy_query_result(result)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def body(self):
        if "Content-Length" in self.headers:
            return self.rfile.read(int(self.headers["Content-Length"]))
        chunks = b""
        while size := int(self.rfile.readline(), 16):
            chunks += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return chunks

    def do_POST(self):
        parameters = dict(parse_qsl(urlsplit(self.path).query))
        output = self.headers.get("X-ClickHouse-Format", "TSV")
        # The library takes no query id, so that goes into a setting by which the query can be killed.
        settings = {"insert_deduplication_token": parameters.get("query_id", "")}
        settings.update((key, value) for key, value in parameters.items() if key not in NOT_SETTINGS)
        sql = re.sub(r"^(KILL QUERY WHERE) query_id", r"\1 Settings['insert_deduplication_token']", self.body().decode())
        headers = {"X-ClickHouse-Format": output, "X-ClickHouse-Summary": "{}", "X-ClickHouse-Timezone": "UTC"}
        connection = connect()
        try:
            run(connection, "USE " + self.headers.get("X-ClickHouse-Database", "default"))
            run(connection, "SET " + ", ".join(f"{key} = '{value}'" for key, value in settings.items()))
            status, answer = 200, run(connection, sql, output)
        except QueryError as error:
            print(error, flush=True)
            status, answer = 500, str(error).encode()
            headers = {"X-ClickHouse-Exception-Code": re.search(r"\d+", str(error))[0]}
        finally:
            chdb.chdb_close_conn(connection)
        self.send_response(status)
        for key, value in {**headers, "Content-Length": len(answer)}.items():
            self.send_header(key, value)
        self.end_headers()
        self.wfile.write(answer)

    def log_message(self, *arguments):
        pass


# The engine lives for as long as some connection does.
first = connect()
server = ThreadingHTTPServer(("127.0.0.1", int(PORT)), Handler)
print("Listening", flush=True)
server.serve_forever()
