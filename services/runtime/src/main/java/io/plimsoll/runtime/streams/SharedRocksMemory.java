package io.plimsoll.runtime.streams;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/**
 * Gives all stores of the process one budget. Alone, each partition of each would take about 100
 * MiB.
 */
public final class SharedRocksMemory implements RocksDBConfigSetter {
  private static final long MIB = 1024 * 1024;
  private static final Cache CACHE = new LRUCache(128 * MIB);
  private static final WriteBufferManager WRITE_BUFFERS = new WriteBufferManager(64 * MIB, CACHE);

  @Override
  public void setConfig(String store, Options options, Map<String, Object> settings) {
    BlockBasedTableConfig tables = (BlockBasedTableConfig) options.tableFormatConfig();
    tables.setBlockCache(CACHE);
    tables.setCacheIndexAndFilterBlocks(true);
    options.setTableFormatConfig(tables);
    options.setWriteBufferManager(WRITE_BUFFERS);
    options.setWriteBufferSize(4 * MIB);
    options.setAllowFAllocate(false);
  }

  @Override
  public void close(String store, Options options) {
    // The cache and the write buffers belong to every store, and live as long as the process.
  }
}
