#include "server/app/command_line.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/perft.hpp"
#include "server/app/check_command.hpp"
#include "server/app/convert_command.hpp"
#include "server/app/serve_command.hpp"
#include "server/app/site_commands.hpp"
#include "server/engine/command.hpp"

namespace qiguan::app {
namespace {

constexpr int kBadUsage = 2;

// Which settings have a flag of their own. Each takes in those before it.
enum class Flags : std::uint8_t { data, stores, serving };

// Gives a command the flags for settings, and says what it does with them.
void on_settings(CLI::App& command, Flags flags, std::function<void(const SettingSources&)> run) {
  auto sources = std::make_shared<SettingSources>();
  for (char** variable = environ; *variable; ++variable) sources->environment.emplace_back(*variable);

  command.add_option("--config", sources->file, "A TOML file of settings")->type_name("FILE");
  command.add_option("--set", sources->flags, "Any setting, such as rooms.grace_ms=60000; repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  const auto add_shorthand = [&](const std::string& name, const char* form, const char* help) {
    const auto set = [sources, name](const std::string& value) {
      sources->flags.push_back("server." + name + '=' + value);
    };
    command.add_option_function<std::string>("--" + name, set, help)->type_name(form)->take_last();
  };
  if (flags >= Flags::serving) {
    add_shorthand("listen", "HOST:PORT", "Where to listen (127.0.0.1:8080); 0.0.0.0 lets your network in");
    add_shorthand("workers", "N", "How many nodes share the port (1); more need --redis and --mysql");
  }
  add_shorthand("data", "DIR", "The folder of the SQLite files (data)");
  if (flags >= Flags::stores) {
    add_shorthand(
        "redis", "URL",
        "redis://HOST:PORT, rediss://... or redis+sentinel://HOST:PORT,.../NAME; goes with --mysql");
    add_shorthand("mysql", "URL",
                  "mysql://USER:PASSWORD@HOST:PORT/DB[?ssl-mode=MODE&ssl-ca=FILE]; goes with --redis");
  }
  command.callback([sources, run = std::move(run)] {
    std::signal(SIGPIPE, SIG_IGN);  // the MySQL client writes to sockets that may be closed
    run(*sources);
  });
}

void add_serve(CLI::App& program) {
  on_settings(*program.add_subcommand("serve", "Run the server, with the browser client"), Flags::serving,
              [](const SettingSources& sources) { run_serve(load_settings(sources)); });
}

void add_check(CLI::App& program, int& status) {
  auto mail_to = std::make_shared<std::string>();
  CLI::App& check =
      *program.add_subcommand("check", "Try the settings, the stores and mail, and change nothing");
  check.add_option("--mail-to", *mail_to, "Also send a test mail")->type_name("ADDRESS");
  on_settings(check, Flags::serving, [mail_to, &status](const SettingSources& sources) {
    if (!run_check(sources, *mail_to)) status = EXIT_FAILURE;
  });
}

void add_backup_and_restore(CLI::App& program) {
  const auto add = [&](const char* name, const char* purpose, const char* forcing,
                       decltype(&run_backup) run) {
    auto file = std::make_shared<std::string>();
    auto force = std::make_shared<bool>();
    CLI::App& command = *program.add_subcommand(name, purpose);
    command.add_option("file", *file, "The backup")->type_name("FILE")->required();
    command.add_flag("--force", *force, forcing);
    on_settings(command, Flags::data, [file, force, run](const SettingSources& sources) {
      run(load_settings(sources), *file, *force);
    });
  };
  add("backup", "Save an embedded site in one file, also while it runs", "Replace FILE if it exists",
      run_backup);
  add("restore", "Bring an embedded site back from a backup", "Set aside a site that is in the folder",
      run_restore);
}

void add_move(CLI::App& program) {
  on_settings(*program.add_subcommand("move", "Copy a stopped embedded site into an empty Redis and MySQL"),
              Flags::stores, [](const SettingSources& sources) { run_move(load_settings(sources)); });
}

void add_admin(CLI::App& program) {
  CLI::App& admin = *program.add_subcommand("admin", "Say who is an admin")->require_subcommand(1);
  for (const bool grant : {true, false}) {
    auto account = std::make_shared<std::string>();
    CLI::App& command = grant ? *admin.add_subcommand("grant", "Make an account an admin")
                              : *admin.add_subcommand("revoke", "Undo a grant");
    command.add_option("account", *account, "The account's name")->type_name("ACCOUNT")->required();
    on_settings(command, Flags::stores, [account, grant](const SettingSources& sources) {
      run_set_admin(load_settings(sources), *account, grant);
    });
  }
}

void add_library(CLI::App& program, int& status) {
  auto request = std::make_shared<maintenance::LibraryImport>();
  CLI::App& command = *program.add_subcommand("library", "Fill the library of records")
                           ->require_subcommand(1)
                           ->add_subcommand("import", "Add record files, or whole folders of them");
  command.add_option("paths", request->paths, "Files and folders")->type_name("PATH")->required();
  command.add_option("--owner", request->owner_account, "The account that gets them; else the site does")
      ->type_name("ACCOUNT");
  command.add_flag("--private", request->is_private, "For the owner's eyes only");
  on_settings(command, Flags::stores, [request, &status](const SettingSources& sources) {
    if (!run_library_import(load_settings(sources), *request)) status = EXIT_FAILURE;
  });
}

void add_perft(CLI::App& program) {
  auto fen = std::make_shared<std::string>(xiangqi::kStandardFen);
  auto depth = std::make_shared<int>();
  CLI::App& perft = *program.add_subcommand("perft", "Count the lines of xiangqi moves of a given length");
  perft.add_option("--fen", *fen, "The position (the standard start)")->type_name("FEN");
  perft.add_option("--depth", *depth, "How many plies")->required()->check(CLI::Range(0, 32));
  perft.callback([fen, depth] {
    xiangqi::Position position = xiangqi::parse_fen(*fen);
    std::cout << xiangqi::perft(position, *depth) << '\n';
  });
}

void add_convert(CLI::App& program, int& status) {
  auto file = std::make_shared<std::string>();
  auto format = std::make_shared<std::string>();
  CLI::App& convert = *program.add_subcommand("convert", "Write a game record of any format in another");
  convert.add_option("file", *file, "The record, or - for standard input")->type_name("FILE")->required();
  convert.add_option("--to", *format, kConvertFormats)->type_name("FORMAT")->required();
  convert.callback([file, format, &status] { status = run_convert(*file, *format); });
}

void add_engine(CLI::App& program, int& status) {
  auto game = std::make_shared<std::string>("xiangqi");
  CLI::App& command =
      *program.add_subcommand("engine", "Be a computer player for a desktop program: UCI, UCCI or Gomocup");
  command.add_option("--game", *game, "xiangqi (the default) or gomoku")->type_name("GAME");
  command.callback([game, &status] { status = engine::run(*game); });
}

void add_version_flags(CLI::App& command) {
  command.set_version_flag("--version", "qiguan " QIGUAN_VERSION, "Print the version and exit");
  for (CLI::App* below : command.get_subcommands([](const CLI::App*) { return true; }))
    add_version_flags(*below);
}

// CLI11 repeats the arguments that it refuses, and standard error is often a log.
std::string complaint_without_passwords(const CLI::App* program, const CLI::Error& error) {
  std::string text = CLI::FailureMessage::simple(program, error);
  const std::size_t scheme_end = text.find("://");
  const std::size_t last_at = text.rfind('@');
  if (scheme_end < last_at && last_at != std::string::npos)
    text.replace(scheme_end, last_at - scheme_end, "://***");
  return text;
}

}  // namespace

int run_command_line(int argc, char** argv) {
  int status = EXIT_SUCCESS;
  CLI::App program("A server for playing and watching xiangqi and gomoku.", "qiguan");
  program.require_subcommand(0, 1);
  program.failure_message(complaint_without_passwords);
  add_serve(program);
  add_check(program, status);
  add_backup_and_restore(program);
  add_move(program);
  add_admin(program);
  add_library(program, status);
  add_perft(program);
  add_convert(program, status);
  add_engine(program, status);
  add_version_flags(program);
  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? EXIT_SUCCESS : kBadUsage;
  }
  if (!program.get_subcommands().empty()) return status;
  std::cerr << program.help();
  return kBadUsage;
}

}  // namespace qiguan::app
