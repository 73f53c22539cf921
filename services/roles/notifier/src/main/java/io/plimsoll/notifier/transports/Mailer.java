package io.plimsoll.notifier.transports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plimsoll.core.input.DocumentValue;
import io.plimsoll.core.notices.DeliveryStatus;
import io.plimsoll.core.notices.Message;
import io.plimsoll.notifier.formats.ConsoleLinks;
import io.plimsoll.notifier.formats.MailFormat;
import io.plimsoll.runtime.settings.Destination;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.UnsupportedEncodingException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;

/** Email. Its {@code Message-ID} is the same at every attempt. */
final class Mailer implements Transport {
  private static final int SIGN_IN_REQUIRED = 530;

  private final Destination.Email email;
  private final ConsoleLinks links;
  private final InternetAddress from;
  private final InternetAddress[] to;
  private final Session session;

  Mailer(Destination.Email email, ConsoleLinks links) {
    this.email = email;
    this.links = links;
    InternetAddress[] senders = addresses(email.from());
    if (senders.length > 1) {
      throw email.from().invalid("must be one address");
    }
    this.from = senders[0];
    this.to = addresses(email.to());
    this.session = Session.getInstance(settings(email));
  }

  @Override
  public DeliveryAttempt send(Message message) {
    try {
      jakarta.mail.Transport.send(compose(message), email.username(), email.password());
      return new DeliveryAttempt(DeliveryStatus.DELIVERED, null, null, Duration.ZERO);
    } catch (AuthenticationFailedException e) {
      return DeliveryAttempt.unanswered("The mail server refuses the username or password.");
    } catch (SendFailedException e) {
      return resultOf(e);
    } catch (MessagingException e) {
      return String.valueOf(e.getMessage()).startsWith("STARTTLS is required")
          ? DeliveryAttempt.unanswered(
              "The mail server offers no STARTTLS: use smtps://, or set starttls: false to send in the clear.")
          : DeliveryAttempt.unanswered(e);
    }
  }

  private MimeMessage compose(Message message) throws MessagingException {
    String domain = from.getAddress().substring(from.getAddress().lastIndexOf('@'));
    MimeMessage mail =
        new MimeMessage(session) {
          @Override
          protected void updateMessageID() throws MessagingException {
            setHeader("Message-ID", "<plimsoll." + message.id() + domain + ">");
          }
        };
    mail.setFrom(from);
    mail.setRecipients(MimeMessage.RecipientType.TO, to);
    mail.setSentDate(Date.from(message.createdAt()));
    mail.setHeader("Auto-Submitted", "auto-generated");
    mail.setSubject(MailFormat.subjectOf(message), UTF_8.name());
    mail.setText(MailFormat.bodyOf(message, links), UTF_8.name());
    return mail;
  }

  /**
   * A mailbox that is gone or full keeps nothing from the others, and does not make them get it
   * again.
   */
  private DeliveryAttempt resultOf(SendFailedException failure) {
    List<Integer> codes = new ArrayList<>();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SMTPAddressFailedException refused) {
        codes.add(refused.getReturnCode());
      } else if (cause instanceof SMTPSendFailedException refused) {
        codes.add(refused.getReturnCode());
      }
    }
    // The lowest is the one most worth another attempt. A lost connection has -1.
    int code = codes.stream().filter(it -> it / 100 != 2).min(Integer::compare).orElse(-1);
    if (code < 0) {
      return DeliveryAttempt.unanswered(failure);
    }
    int reached =
        failure.getValidSentAddresses() == null ? 0 : failure.getValidSentAddresses().length;
    DeliveryStatus status =
        reached > 0
            ? DeliveryStatus.DELIVERED
            : code < 500 || code == SIGN_IN_REQUIRED
                ? DeliveryStatus.RETRYING
                : DeliveryStatus.FAILED;
    String whom =
        reached == 0
            ? ""
            : " for %d of the %d recipients".formatted(to.length - reached, to.length);
    return new DeliveryAttempt(
        status, code, "The mail server answered " + code + whom + ".", Duration.ZERO);
  }

  private static Properties settings(Destination.Email email) {
    boolean tls = email.url().getScheme().equals("smtps");
    int port = email.url().getPort() >= 0 ? email.url().getPort() : tls ? 465 : 587;
    Properties settings = new Properties();
    settings.setProperty("mail.smtp.host", email.url().getHost());
    settings.setProperty("mail.smtp.port", String.valueOf(port));
    settings.setProperty("mail.smtp.auth", String.valueOf(email.username() != null));
    settings.setProperty("mail.smtp.ssl.enable", String.valueOf(tls));
    settings.setProperty("mail.smtp.ssl.checkserveridentity", "true");
    settings.setProperty("mail.smtp.starttls.enable", String.valueOf(!tls && email.starttls()));
    settings.setProperty("mail.smtp.starttls.required", String.valueOf(!tls && email.starttls()));
    settings.setProperty("mail.smtp.sendpartial", "true");
    // Once the server has taken the message, nothing that follows may turn that into a failure.
    settings.setProperty("mail.smtp.quitwait", "false");
    for (String timeout : List.of("connectiontimeout", "timeout", "writetimeout")) {
      settings.setProperty("mail.smtp." + timeout, String.valueOf(TIMEOUT.toMillis()));
    }
    return settings;
  }

  private static InternetAddress[] addresses(DocumentValue setting) {
    String problem = "must be mail addresses, such as data@example.com, with commas between them";
    try {
      InternetAddress[] addresses = InternetAddress.parse(setting.name(), true);
      for (InternetAddress address : addresses) {
        address.validate();
        address.setPersonal(address.getPersonal(), UTF_8.name());
      }
      if (addresses.length == 0 || Stream.of(addresses).anyMatch(InternetAddress::isGroup)) {
        throw setting.invalid(problem);
      }
      return addresses;
    } catch (AddressException | UnsupportedEncodingException e) {
      throw setting.invalid(problem);
    }
  }
}
