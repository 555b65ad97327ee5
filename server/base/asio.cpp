// Asio's compiled parts, built once for the whole program.
#include <boost/asio/impl/src.hpp>
