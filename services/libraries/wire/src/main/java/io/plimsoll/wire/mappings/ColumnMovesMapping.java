package io.plimsoll.wire.mappings;

import static io.plimsoll.wire.mappings.AvroConversions.each;

import io.plimsoll.core.columns.ColumnMoves;
import io.plimsoll.wire.avro.ColumnMovesMessage;
import io.plimsoll.wire.avro.DayMovesMessage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How far a container's columns moved on some days. */
public final class ColumnMovesMapping {
  private ColumnMovesMapping() {}

  public static ColumnMovesMessage toAvro(List<ColumnMoves> days) {
    List<String> columns =
        days.stream().flatMap(it -> it.byColumn().keySet().stream()).distinct().toList();
    return new ColumnMovesMessage(
        columns,
        each(
            days,
            it ->
                new DayMovesMessage(
                    it.day(),
                    each(it.byColumn().keySet(), columns::indexOf),
                    List.copyOf(it.byColumn().values()),
                    it.even())));
  }

  public static List<ColumnMoves> fromAvro(ColumnMovesMessage message) {
    return each(
        message.getDays(),
        day -> {
          Map<String, Double> byColumn = new LinkedHashMap<>();
          for (int index = 0; index < day.getColumns().size(); index++) {
            byColumn.put(
                message.getColumns().get(day.getColumns().get(index)), day.getMoves().get(index));
          }
          return new ColumnMoves(day.getDay(), byColumn, day.getEven());
        });
  }
}
