#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include <sodium.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "common/xiangqi/fen.hpp"
#include "common/xiangqi/perft.hpp"
#include "server/app/admin_command.hpp"
#include "server/app/convert_command.hpp"
#include "server/app/library_command.hpp"
#include "server/app/serve_command.hpp"
#include "server/app/setting_sources.hpp"
#include "server/engine/command.hpp"

namespace qiguan::app {
namespace {

// The flags that say where the stores are, and any other setting.
std::shared_ptr<SettingSources> add_setting_flags(CLI::App& command, bool listens = false) {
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
  if (listens) {
    add_shorthand("listen", "HOST:PORT", "Where to listen (127.0.0.1:8080); 0.0.0.0 lets your network in");
    add_shorthand("workers", "N", "How many nodes share the port (1); more need --redis and --mysql");
  }
  add_shorthand("data", "DIR", "The folder of the SQLite files (data)");
  add_shorthand("redis", "URL", "redis://HOST:PORT; with --mysql, instead of SQLite");
  add_shorthand("mysql", "URL", "mysql://USER:PASSWORD@HOST:PORT/DB; with --redis");
  return sources;
}

void add_serve(CLI::App& program) {
  CLI::App& serve = *program.add_subcommand("serve", "Run the server, with the browser client");
  serve.callback([sources = add_setting_flags(serve, true)] { run_serve(load_settings(*sources)); });
}

void add_admin(CLI::App& program) {
  CLI::App& admin = *program.add_subcommand("admin", "Say who is an admin")->require_subcommand(1);
  for (const bool grant : {true, false}) {
    auto account = std::make_shared<std::string>();
    CLI::App& command = grant ? *admin.add_subcommand("grant", "Make an account an admin")
                              : *admin.add_subcommand("revoke", "Undo a grant");
    command.add_option("account", *account, "The account's name")->type_name("ACCOUNT")->required();
    command.callback([sources = add_setting_flags(command), account, grant] {
      run_set_admin(load_settings(*sources), *account, grant);
    });
  }
}

void add_library(CLI::App& program, int& status) {
  auto request = std::make_shared<LibraryImport>();
  CLI::App& command = *program.add_subcommand("library", "Fill the library of records")
                           ->require_subcommand(1)
                           ->add_subcommand("import", "Add record files, or whole folders of them");
  command.add_option("paths", request->paths, "Files and folders")->type_name("PATH")->required();
  command.add_option("--owner", request->owner_account, "The account that gets them; else the site does")
      ->type_name("ACCOUNT");
  command.add_flag("--private", request->is_private, "For the owner's eyes only");
  command.callback([sources = add_setting_flags(command), request, &status] {
    status = run_library_import(load_settings(*sources), *request);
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
  convert.add_option("--to", *format, "pgn, pgn-wxf, pgn-iccs, dhtmlxq, sgf or json")
      ->type_name("FORMAT")
      ->required();
  convert.callback([file, format, &status] { status = run_convert(*file, *format); });
}

void add_engine(CLI::App& program, int& status) {
  auto game = std::make_shared<std::string>("xiangqi");
  CLI::App& command =
      *program.add_subcommand("engine", "Be a computer player for a desktop program: UCI, UCCI or Gomocup");
  command.add_option("--game", *game, "xiangqi (the default) or gomoku")->type_name("GAME");
  command.callback([game, &status] { status = engine::run(*game); });
}

int run_command(int argc, char** argv) {
  if (sodium_init() < 0) throw std::runtime_error("the system gives no random numbers");
  int status = EXIT_SUCCESS;
  CLI::App program("A server for playing and watching xiangqi and gomoku.", "qiguan");
  program.set_version_flag("--version", "qiguan " QIGUAN_VERSION);
  program.require_subcommand(0, 1);
  add_serve(program);
  add_admin(program);
  add_library(program, status);
  add_perft(program);
  add_convert(program, status);
  add_engine(program, status);
  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? EXIT_SUCCESS : 2;
  }
  if (!program.get_subcommands().empty()) return status;
  std::cerr << program.help();
  return 2;
}

}  // namespace
}  // namespace qiguan::app

int main(int argc, char** argv) {
  int status = EXIT_FAILURE;
  try {
    status = qiguan::app::run_command(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "qiguan: " << error.what() << '\n';
  }
  std::cout.flush();
  std::quick_exit(status);  // see run_serve
}
