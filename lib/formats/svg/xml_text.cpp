// Rewrites a file into the subset of XML that tinyxml2 reads correctly. Version 9 drops a DOCTYPE's entities in silence
// (Illustrator writes its styles as those), refuses valid processing instructions, accepts a file with two roots or
// none, and records no columns. This pass also counts elements and attributes, so that a file past the limits is
// refused before its tree is allocated. Long values such as path data are not copied.
#include "formats/svg/xml_text.hpp"

#include <fmt/format.h>

#include "formats/svg/doctype.hpp"

namespace splinebake::formats::svg {
namespace {

/// Memory for each: in our own tree, and here and in tinyxml2 until that tree is built.
struct Cost {
    std::size_t lasting = 0;
    std::size_t passing = 0;
};
constexpr Cost element_cost{100, 150};
constexpr Cost attribute_cost{40, 110};
constexpr Cost text_node_cost{0, 120};

constexpr std::size_t longest_copied_value = 100;

bool is_predefined(std::string_view name) {
    return name == "amp" || name == "lt" || name == "gt" || name == "quot" || name == "apos";
}

class Preparer {
public:
    Preparer(std::string_view text, const std::string* file, Budget& budget, Warnings& warnings)
        : source_(text), places_(text, file), budget_(budget), warnings_(warnings) {}

    PreparedXml run() {
        spend({source_.size(), 2 * source_.size()});
        Scanner scanner(source_);
        read_content(scanner);
        mark(scanner);
        if (!open_.empty()) {
            fail({fmt::format("the file ends inside <{}> from line {}", open_.back().name, open_.back().line),
                  "it is cut short, so save it again"});
        }
        if (result_.element_count == 0) fail({"the file holds no element", "save the level as SVG"});
        return std::move(result_);
    }

private:
    struct OpenElement {
        std::string_view name;
        int line = 0;
    };

    /// Makes the scanner's position the place of what follows. Within an entity, that stays at its reference.
    void mark(const Scanner& scanner) {
        if (entity_depth_ == 0) budget_.move_to(places_.at(scanner.rest().data() - source_.data()));
    }
    void spend(Cost cost) {
        budget_.spend_memory(cost.lasting + cost.passing);
        result_.passing_bytes += cost.passing;
    }
    void record_place() { result_.items.push_back({budget_.place().line, budget_.place().column}); }
    [[noreturn]] void fail(const Message& message) const { budget_.place().fail("syntax", message); }

    std::string_view take_through(Scanner& scanner, std::string_view end, std::string_view what) const {
        const auto inside = scanner.take_until(end);
        if (!inside) fail({fmt::format("this {} never ends", what), fmt::format("close it with \"{}\"", end)});
        return *inside;
    }

    void read_content(Scanner& scanner) {
        while (!scanner.done()) {
            if (scanner.peek() == '<') {
                read_markup(scanner);
                continue;
            }
            const std::string_view text = scanner.rest().substr(0, scanner.rest().find('<'));
            scanner.skip(text.size());
            if (!trimmed(text).empty()) read_text(text);
        }
    }

    void read_text(std::string_view text) {
        Scanner scanner(text);
        if (open_.empty()) {
            scanner.skip_space();
            mark(scanner);
            fail({fmt::format("the text {} stands outside the <svg> element", excerpt(scanner.rest())), "remove it"});
        }
        spend(text_node_cost);
        copy_resolving(scanner, 0);
    }

    void read_markup(Scanner& scanner) {
        mark(scanner);
        budget_.spend_steps(20);
        if (scanner.take("</")) {
            read_end_tag(scanner);
        } else if (scanner.take("<!--")) {
            take_through(scanner, "-->", "comment");
        } else if (scanner.take("<![CDATA[")) {
            const std::string_view text = take_through(scanner, "]]>", "CDATA section");
            spend(text_node_cost);
            if (!open_.empty()) result_.text.append("<![CDATA[").append(text).append("]]>");
        } else if (scanner.take("<?")) {
            if (!take_through(scanner, "?>", "processing instruction").starts_with("xml-stylesheet")) return;
            warnings_.add("unsupported", budget_.place(),
                          {"a linked style sheet is not applied", "copy its rules into a <style> element"});
        } else if (starts_any_case(scanner.rest(), "<!DOCTYPE")) {
            if (!take_doctype(scanner, entities_, budget_)) fail({"the DOCTYPE never ends", "close it with \">\""});
        } else {
            scanner.skip();
            read_start_tag(scanner);
        }
    }

    void read_start_tag(Scanner& scanner) {
        const OpenElement element{take_name(scanner), budget_.place().line};
        if (element.name.empty()) fail({"this \"<\" starts no tag", "write it as \"&lt;\""});
        if (open_.empty() && result_.element_count > 0) {
            fail({fmt::format("<{}> follows the end of the root element", element.name), "move it inside"});
        }
        if (open_.size() == max_xml_depth) {
            budget_.place().fail("limit",
                                 {fmt::format("elements nest deeper than the nesting limit of {}", max_xml_depth),
                                  "ungroup some of them"});
        }
        spend(element_cost);
        ++result_.element_count;
        record_place();
        result_.text.append("<").append(element.name);
        attribute_names_.clear();
        for (scanner.skip_space(); scanner.peek() != '>' && !scanner.rest().starts_with("/>"); scanner.skip_space()) {
            read_attribute(scanner, element.name);
        }
        const bool is_empty = scanner.take('/');
        scanner.skip();
        result_.text += is_empty ? "/>" : ">";
        if (!is_empty) open_.push_back(element);
    }

    void read_attribute(Scanner& scanner, std::string_view tag) {
        mark(scanner);
        const std::string_view start = scanner.rest();
        if (start.empty()) fail({fmt::format("the file ends inside <{}>", tag), "it is cut short, so save it again"});
        const std::string_view name = take_name(scanner);
        scanner.skip_space();
        const bool assigned = !name.empty() && scanner.take('=');
        scanner.skip_space();
        const char quote = scanner.peek();
        const auto value = assigned ? take_quoted(scanner) : std::nullopt;
        if (!value)
            fail({fmt::format("<{}> is malformed at {}", tag, excerpt(start)), "write attributes as name=\"value\""});
        admit_attribute(name, tag);
        record_place();
        result_.text.append(" ").append(name).append("=") += quote;
        if (value->size() > longest_copied_value && entity_depth_ == 0 && !contains(*value, "&")) {
            result_.items.back().withheld_value = *value;
        } else {
            Scanner inside(*value);
            copy_resolving(inside, quote);
        }
        result_.text += quote;
    }

    void admit_attribute(std::string_view name, std::string_view tag) {
        if (attribute_names_.size() == max_attributes) {
            budget_.place().fail(
                "limit", {fmt::format("<{}> passes the limit of {} attributes", tag, max_attributes), "remove some"});
        }
        spend(attribute_cost);
        budget_.spend_steps(attribute_names_.size() * (3 + name.size() / 16));
        if (std::find(attribute_names_.begin(), attribute_names_.end(), name) != attribute_names_.end()) {
            fail({fmt::format("<{}> has the attribute {} twice", tag, excerpt(name)), "remove one"});
        }
        attribute_names_.push_back(name);
    }

    void read_end_tag(Scanner& scanner) {
        const std::string_view name = trimmed(take_through(scanner, ">", "end tag"));
        if (open_.empty()) fail({fmt::format("the end tag {} closes nothing", excerpt(name)), "remove it"});
        if (name != open_.back().name) {
            fail({fmt::format("the end tag {} comes while <{}> from line {} is open", excerpt(name), open_.back().name,
                              open_.back().line),
                  "close that first"});
        }
        open_.pop_back();
        result_.text.append("</").append(name) += '>';
    }

    /// Copies text, or an attribute's value within `quote`, with its references resolved.
    void copy_resolving(Scanner& scanner, char quote) {
        while (true) {
            const std::string_view plain = scanner.rest().substr(0, scanner.rest().find('&'));
            if (entity_depth_ == 0) {
                result_.text += plain;
            } else {
                for (const char c : plain) append_escaped(c);
            }
            scanner.skip(plain.size());
            if (scanner.done()) return;
            mark(scanner);
            scanner.skip();
            read_reference(scanner, quote);
        }
    }

    void append_escaped(char c) {
        const std::string_view escape = c == '<'    ? "&lt;"
                                        : c == '&'  ? "&amp;"
                                        : c == '"'  ? "&quot;"
                                        : c == '\'' ? "&apos;"
                                                    : "";
        result_.text += escape.empty() ? std::string_view(&c, 1) : escape;
    }

    void read_reference(Scanner& scanner, char quote) {
        budget_.spend_steps(30);
        if (const auto character = take_character(scanner)) {
            std::string text;
            append_utf8(text, *character);
            for (const char c : text) append_escaped(c);
            return;
        }
        Scanner ahead = scanner;
        const std::string_view name = take_name(ahead);
        if (name.empty() || !ahead.take(';')) return append_escaped('&');
        scanner = ahead;
        if (is_predefined(name)) {
            result_.text.append("&").append(name) += ';';
        } else if (const auto entity = entities_.find(name); entity != entities_.end() && entity->second.text) {
            expand(name, entity->second, quote);
        } else if (entity != entities_.end()) {
            budget_.place().fail("reference",
                                 {fmt::format("the entity {} is external, and is never read", excerpt(name)),
                                  "put its content in the file"});
        } else if (quote != 0 || !is_in_prose()) {
            fail({fmt::format("the entity {} is not declared", excerpt(name)),
                  "declare it in the DOCTYPE or write it out"});
        }
    }

    /// An unknown entity in prose, such as "&nbsp;", can hide no shape.
    bool is_in_prose() const {
        constexpr std::array<std::string_view, 5> holders{"text", "title", "desc", "metadata", "foreignObject"};
        return std::any_of(open_.begin(), open_.end(), [&](const OpenElement& element) {
            return find_keyword<int>(element.name.substr(element.name.find(':') + 1), holders).has_value();
        });
    }

    void expand(std::string_view name, Entity& entity, char quote) {
        if (entity.expanding) {
            budget_.place().fail("cycle",
                                 {fmt::format("the entity {} contains itself", excerpt(name)), "break the cycle"});
        }
        budget_.check_nesting(++entity_depth_, "entities");
        budget_.spend_steps(50 + 4 * entity.text->size());
        budget_.spend_memory(3 * entity.text->size());
        entity.expanding = true;
        Scanner scanner(*entity.text);
        if (quote == 0) {
            read_content(scanner);
        } else {
            copy_resolving(scanner, quote);
        }
        entity.expanding = false;
        --entity_depth_;
    }

    std::string_view source_;
    PlaceFinder places_;
    Budget& budget_;
    Warnings& warnings_;
    Entities entities_;
    int entity_depth_ = 0;
    std::vector<OpenElement> open_;
    std::vector<std::string_view> attribute_names_;
    PreparedXml result_;
};

}  // namespace

PreparedXml prepare_xml(std::string_view text, const std::string* file, Budget& budget, Warnings& warnings) {
    return Preparer(text, file, budget, warnings).run();
}

}  // namespace splinebake::formats::svg
