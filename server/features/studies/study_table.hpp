#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/features/studies/study.hpp"
#include "server/store/sql.hpp"

// The studies' SQL. What changes anything needs a transaction.

namespace qiguan::studies {

// Throws Refusal if the owner has `most` already, or is no user any more.
void insert_study(store::Sql& sql, const Study& study, std::int64_t most);
// These two throw Refusal. In a transaction, the first locks the study until it ends.
Head load_head(store::Sql& sql, const std::string& id);
Study load_study(store::Sql& sql, const std::string& id);
// The latest changed first.
std::vector<Head> studies_of(store::Sql& sql, const std::string& owner_id);
void save_head(store::Sql& sql, const Head& head);
void erase_study(store::Sql& sql, const std::string& id);

std::vector<records::Tag> load_tags(store::Sql& sql, const std::string& id);
void save_tags(store::Sql& sql, const std::string& id, const std::vector<records::Tag>& tags);

// Throws Refusal.
Node load_node(store::Sql& sql, const std::string& id, NodeId node_id);
std::optional<Node> find_child(store::Sql& sql, const std::string& id, NodeId parent,
                               const std::string& move);
// Depth first.
std::vector<Node> load_nodes(store::Sql& sql, const std::string& id);
// Siblings stand in the order of their places, of which a new node has its id.
void insert_nodes(store::Sql& sql, const std::string& id, std::span<const Node> nodes);
void set_place(store::Sql& sql, const std::string& id, NodeId node_id, std::int64_t place);
void save_notes(store::Sql& sql, const std::string& id, const Node& node);
void erase_nodes(store::Sql& sql, const std::string& id, std::span<const Node> nodes);

Role role_in(store::Sql& sql, const Head& head, const std::string& user_id);
std::size_t count_roles(store::Sql& sql, const std::string& id);
void set_role(store::Sql& sql, const std::string& id, const std::string& user_id, Role role);

// For the transactions that erase a user, and that merge a guest into an account.
void erase_studies_of(store::Sql& sql, const std::string& user_id);
void transfer_studies(store::Sql& sql, const std::string& guest_id, const std::string& account_id);

}  // namespace qiguan::studies
