package io.plimsoll.runtime.streams;

import io.plimsoll.wire.codecs.Codec;

/** A key-value store. Its name is part of its changelog topic's, so it must never change. */
public record StoreDefinition<V>(String name, Codec<V> codec) {}
