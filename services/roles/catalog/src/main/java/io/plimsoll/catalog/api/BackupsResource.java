package io.plimsoll.catalog.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.plimsoll.catalog.access.Permission;
import io.plimsoll.catalog.access.RequiresPermission;
import io.plimsoll.catalog.backups.BackupContext;
import io.plimsoll.catalog.backups.BackupUpload;
import io.plimsoll.catalog.backups.BackupWriter;
import io.plimsoll.catalog.backups.Restore;
import io.plimsoll.catalog.backups.RestoreStatus;
import io.plimsoll.catalog.database.Database;
import io.plimsoll.catalog.http.ProblemMapper;
import io.plimsoll.catalog.http.QueryParameters;
import io.plimsoll.core.input.InvalidInputException;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.subscription.MultiEmitter;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.RestStreamElementType;
import org.jboss.resteasy.reactive.common.util.RestMediaType;
import org.jspecify.annotations.Nullable;

/** Backups and restores. */
@Path("/api")
@Tag(name = "Recovery")
public final class BackupsResource {
  private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(1);

  /** The part that has been taken. */
  public record PartView(String backup, int number) {}

  /** One of the three is set. The last line has no {@code progress}. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Report(
      @Nullable String progress, Restore.@Nullable Outcome restored, @Nullable String failure) {}

  private final BackupContext target;

  BackupsResource(BackupContext target) {
    this.target = target;
  }

  @GET
  @RequiresPermission(Permission.ADMINISTER)
  @Path("backup")
  @Produces("application/gzip")
  public StreamingOutput backUp() {
    return new BackupWriter(target)::writeTo;
  }

  @POST
  @RequiresPermission(Permission.ADMINISTER)
  @Path("restore/parts")
  @Produces(MediaType.APPLICATION_JSON)
  public PartView addPart(
      @RestQuery @Nullable String backup, @RestQuery @Nullable String number, byte[] base64) {
    BackupUpload upload = uploadOf(backup);
    int part = QueryParameters.required("number", number).whole(1, Integer.MAX_VALUE);
    byte[] content;
    try {
      content = Base64.getMimeDecoder().decode(base64);
    } catch (IllegalArgumentException e) {
      throw new InvalidInputException("", "The body must be a part of the file, in Base64.");
    }
    upload.add(part, content, target.service().clock().instant());
    return new PartView(upload.backup(), part);
  }

  /** It goes on if the caller leaves. Its reports keep a proxy from dropping one who stays. */
  @POST
  @RequiresPermission(Permission.ADMINISTER)
  @Path("restore")
  @Produces(RestMediaType.APPLICATION_NDJSON)
  @RestStreamElementType(MediaType.APPLICATION_JSON)
  @Blocking
  public Multi<Report> restore(
      @RestQuery @Nullable String backup,
      @RestQuery("allow_missing") @Nullable String allowMissing) {
    BackupUpload upload = uploadOf(backup);
    boolean lenient = QueryParameters.flag("allow_missing", allowMissing);
    return Multi.createFrom()
        .<Report>emitter(
            reports -> new Thread(() -> run(upload, lenient, reports), "catalog-restore").start());
  }

  private void run(
      BackupUpload upload, boolean allowMissing, MultiEmitter<? super Report> reports) {
    AtomicLong dueNanos = new AtomicLong(System.nanoTime());
    Restore restore =
        new Restore(
            target,
            upload,
            doing -> {
              if (System.nanoTime() - dueNanos.get() >= 0) {
                dueNanos.set(System.nanoTime() + BETWEEN_REPORTS.toNanos());
                reports.emit(new Report(doing, null, null));
              }
            });
    try {
      reports.emit(new Report(null, restore.run(allowMissing), null));
    } catch (RuntimeException e) {
      reports.emit(new Report(null, null, ProblemMapper.problemOf(e).document().detail()));
    } finally {
      reports.complete();
    }
  }

  /** Refuses at once what would be refused after the last part. */
  private BackupUpload uploadOf(@Nullable String backup) {
    String id = QueryParameters.required("backup", backup).name();
    Database database = target.database();
    database.read(handle -> RestoreStatus.read(handle).requireRestorable(handle, id));
    return new BackupUpload(database, id);
  }
}
