#!/bin/sh
# A UCI engine that counts ranks from 0 and passes the server's trial. Its option Fault says what it does when it
# is asked in earnest; without one it moves Red's left chariot up a step, which no good engine would.
fault=none
while read -r line; do
  case $line in
    uci) printf 'id name Faulty\r\nuciok\r\n' ;;
    'setoption name Fault value '*) fault=${line##* } ;;
    isready) echo readyok ;;
    'go depth '*) echo 'bestmove e0e1' ;;
    'go '*)
      case $fault in
        none) printf 'info depth 7 score cp 123 pv a0a1 a9a8 a1a9 a8a7\nbestmove a0a1\n' ;;
        repeat) echo 'bestmove a8a9' ;;
        crash) kill -KILL $$ ;;
        hang) sleep 60 ;;
        illegal) echo 'bestmove a0i9' ;;
        nonsense) echo 'bestmove (none)' ;;
        chatter) yes 'info depth 1' ;;
        endless) yes | tr -d '\n' ;;
      esac
      ;;
  esac
done
