#!/bin/sh
# A UCI engine that counts ranks from 0 and passes the server's trial. Its option Fault says what it does when it
# is asked in earnest; without one it moves Red's left chariot up a step, which no good engine would.
fault=none
while read -r line; do
  case $line in
    uci) printf 'id name Faulty\r\nuciok\r\n' ;;
    'setoption name Fault value '*) fault=${line##* } ;;
    'setoption name '*) name=${line#setoption name } && echo "No such option: ${name%% *}" ;;
    'position fen '*' '[wb]' - - '*' 1' | 'position fen '*' moves '*) ;;
    'position '*) [ "$fault" != strict ] || exit 1 ;;
    isready) echo readyok ;;
    'go depth '*) echo 'bestmove e0e1' ;;
    'go '*)
      case $fault in
        none | strict) printf 'info depth 7 score cp 123 pv a0a1 a9a8 a1a9 a8a7\nbestmove a0a1\n' ;;
        bounds) printf 'info depth 7 score cp 123 pv a0a1\ninfo depth 8 score cp 900 lowerbound pv a0a1\nbestmove a0a1\n' ;;
        only-bounds) printf 'info depth 8 score cp -900 upperbound pv a0a1\nbestmove a0a1\n' ;;
        complain)
          echo 'info string ERROR: no network file'
          printf '找不到\n\033[0m' >&2
          exit 1
          ;;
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
