#include "server/integrations/mail_message.hpp"

#include <array>
#include <string_view>

#include <fmt/core.h>
#include <sodium.h>

#include "common/text/utf8.hpp"
#include "server/base/random.hpp"

namespace qiguan::integrations {
namespace {

constexpr std::size_t kEncodedWordBytes = 39;  // keeps a header's line within 76 characters
constexpr std::size_t kBodyLineBytes = 76;

// Takes at most `limit` bytes off the front, in whole characters.
std::string_view take_characters(std::string_view& text, std::size_t limit) {
  std::size_t size = 0;
  while (size < text.size()) {
    const std::size_t next = size + text::first_character(text.substr(size)).size;
    if (next > limit) break;
    size = next;
  }
  const std::string_view front = text.substr(0, size);
  text.remove_prefix(size);
  return front;
}

// RFC 2047. Whatever the text holds, it can't end the header.
std::string encoded_words(std::string_view text) {
  std::string words;
  while (!text.empty()) {
    const std::string_view part = take_characters(text, kEncodedWordBytes);
    words += "=?UTF-8?B?" + to_base64(part) + (text.empty() ? "?=" : "?=\r\n ");
  }
  return words;
}

std::string mail_date(std::time_t now) {
  std::tm parts{};
  gmtime_r(&now, &parts);
  std::array<char, 40> date{};
  return {date.data(), std::strftime(date.data(), date.size(), "%a, %d %b %Y %H:%M:%S +0000", &parts)};
}

// Without digits, which a program that looks for the code could take for it.
std::string message_id(const Sender& sender) {
  std::string letters(24, 'a');
  for (char& letter : letters) letter = static_cast<char>('a' + random_below(26));
  return '<' + letters + sender.address.substr(sender.address.find('@')) + '>';
}

// RFC 2045, 6.7.
std::string quoted_printable(std::string_view line) {
  std::string encoded;
  std::size_t column = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const auto byte = static_cast<unsigned char>(line[i]);
    const bool plain = (byte > ' ' && byte <= '~' && byte != '=') || (byte == ' ' && i + 1 < line.size());
    const std::string piece = plain ? std::string(1, line[i]) : fmt::format("={:02X}", byte);
    if (column + piece.size() >= kBodyLineBytes) {
      encoded += "=\r\n";
      column = 0;
    }
    encoded += piece;
    column += piece.size();
  }
  return encoded;
}

std::string mail_body(std::string_view text) {
  std::string body;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
    body.append(quoted_printable(line)).append("\r\n");
  }
  return body;
}

}  // namespace

std::string to_base64(std::string_view bytes) {
  std::string base64(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(base64.data(), base64.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  base64.pop_back();
  return base64;
}

std::string compose_message(const Sender& sender, const Mail& mail, std::time_t now) {
  std::string message;
  const auto header = [&](std::string_view name, std::string_view value) {
    message.append(name).append(": ").append(value).append("\r\n");
  };
  header("Date", mail_date(now));
  header("From",
         sender.name.empty() ? sender.address : encoded_words(sender.name) + " <" + sender.address + '>');
  header("To", mail.to);
  header("Subject", encoded_words(mail.subject));
  header("Message-ID", message_id(sender));
  header("Auto-Submitted", "auto-generated");
  header("MIME-Version", "1.0");
  header("Content-Type", "text/plain; charset=UTF-8");
  header("Content-Transfer-Encoding", "quoted-printable");
  return message + "\r\n" + mail_body(mail.text);
}

}  // namespace qiguan::integrations
