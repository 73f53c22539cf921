package io.plimsoll.inference;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultInstantiatorStrategy;
import io.plimsoll.core.input.Ids;
import io.plimsoll.core.learning.adaptive.AdaptiveLearner;
import io.plimsoll.core.learning.training.SeriesModel;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * A model as bytes. Models follow from history, so the format need not outlive a release: the bytes
 * start with a fingerprint of the learner's version and fields, and those with another are learned
 * again.
 *
 * <p>Only the classes that a model's fields name can be made from the bytes. It serves one thread.
 */
final class ModelCodec {
  /** Whatever class a list, set or map has, it is read back as the first of these that suits. */
  private static final List<Map.Entry<Class<?>, Class<?>>> COLLECTIONS =
      List.of(
          Map.entry(List.class, ArrayList.class),
          Map.entry(EnumSet.class, EnumSet.class),
          Map.entry(Set.class, LinkedHashSet.class),
          Map.entry(Map.class, LinkedHashMap.class));

  private final Kryo kryo =
      new Kryo() {
        @Override
        @SuppressWarnings("rawtypes") // Kryo's own signature.
        public Registration getRegistration(Class type) {
          for (Map.Entry<Class<?>, Class<?>> collection : COLLECTIONS) {
            if (collection.getKey().isAssignableFrom(type)) {
              return super.getRegistration(collection.getValue());
            }
          }
          return super.getRegistration(type);
        }
      };

  private final long fingerprint;

  ModelCodec() {
    Map<String, Class<?>> classes = new TreeMap<>();
    collect(SeriesModel.class, classes);
    kryo.setInstantiatorStrategy(new DefaultInstantiatorStrategy(new StdInstantiatorStrategy()));
    classes.values().forEach(kryo::register);
    COLLECTIONS.forEach(it -> kryo.register(it.getValue()));
    fingerprint =
        Ids.of(
            AdaptiveLearner.VERSION, classes.values().stream().map(ModelCodec::shapeOf).toList());
  }

  byte[] encode(SeriesModel model) {
    try (Output output = new Output(8 * 1024, -1)) {
      output.writeLong(fingerprint);
      kryo.writeObject(output, model);
      return output.toBytes();
    }
  }

  /** Empty if another version of the learner wrote it. */
  Optional<SeriesModel> decode(byte[] bytes) {
    try (Input input = new Input(bytes)) {
      return input.readLong() == fingerprint
          ? Optional.of(kryo.readObject(input, SeriesModel.class))
          : Optional.empty();
    }
  }

  private static void collect(Type type, Map<String, Class<?>> classes) {
    if (type instanceof ParameterizedType generic) {
      Stream.of(generic.getActualTypeArguments()).forEach(it -> collect(it, classes));
    } else if (type instanceof Class<?> named && classes.put(named.getName(), named) == null) {
      fieldsOf(named).forEach(it -> collect(it.getGenericType(), classes));
    }
  }

  private static String shapeOf(Class<?> type) {
    return type.getName()
        + fieldsOf(type).map(it -> it.getName() + ":" + it.getGenericType().getTypeName()).toList()
        + Arrays.toString(type.getEnumConstants());
  }

  /** Kryo has its own way with the JDK's classes. */
  private static Stream<Field> fieldsOf(Class<?> type) {
    return type.getName().startsWith("io.plimsoll.")
        ? Stream.of(type.getDeclaredFields())
            .filter(it -> (it.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
        : Stream.empty();
  }
}
