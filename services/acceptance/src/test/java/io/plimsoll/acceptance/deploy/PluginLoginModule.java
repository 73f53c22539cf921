package io.plimsoll.acceptance.deploy;

import org.apache.kafka.common.security.scram.ScramLoginModule;

/** A way to sign in that the packaged program has only if it is put in the plugins folder. */
public final class PluginLoginModule extends ScramLoginModule {}
