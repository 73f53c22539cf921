package io.plimsoll.datastores;

import io.plimsoll.datastores.databases.Dialect;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Statement;
import java.util.List;

/** Notes the statements that a dialect's readings send. */
public final class RecordingDialect {
  private RecordingDialect() {}

  public static Dialect of(Dialect real, List<String> sent) {
    return watched(Dialect.class, real, sent);
  }

  private static <T> T watched(Class<T> type, T real, List<String> sent) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("execute")) {
            sent.add((String) arguments[0]);
          }
          try {
            Object result = method.invoke(real, arguments);
            return result instanceof Statement statement
                ? watched(Statement.class, statement, sent)
                : result;
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        };
    return type.cast(
        Proxy.newProxyInstance(
            RecordingDialect.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
