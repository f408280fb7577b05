// Reads a function's arguments, and writes its answer. drivers.rs has the protocol. It includes
// little, so that a source which forgets a header fails here as it does on its site.

#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <vector>

namespace crosscheck {

// Their header would take names that contest programs use, such as `link`.
extern "C" int dup(int);
extern "C" int dup2(int, int);

class Driver {
public:
    Driver() : answers(fdopen(dup(1), "w")) {
        dup2(2, 1);
        char buffer[1 << 14];
        while (std::size_t length = std::fread(buffer, 1, sizeof buffer, stdin)) input.append(buffer, length);
        at = input.c_str();
    }

    ~Driver() {
        output += calls.empty() ? "\n" : "]\n";
        std::fwrite(output.data(), 1, output.size(), answers);
        std::fflush(answers);
    }

    void read(bool &value) {
        value = *next() == 't';
        require(value || *at == 'f');
        at += value ? 4 : 5;
    }

    void read(char &value) {
        std::string text;
        read(text);
        value = text[0];
    }

    void read(std::string &text) {
        require(*next() == '"');
        for (at++; *at && *at != '"'; at++) {
            bool is_escaped = *at == '\\';
            at += is_escaped;
            text += is_escaped && *at == 'n' ? '\n' : is_escaped && *at == 't' ? '\t' : *at;
        }
        at++;
    }

    template <class Number> std::enable_if_t<std::is_arithmetic<Number>::value> read(Number &value) {
        char *end;
        if (std::is_floating_point<Number>::value) {
            value = static_cast<Number>(std::strtod(next(), &end));
        } else {
            long long whole = std::strtoll(next(), &end, 10);
            value = static_cast<Number>(whole);
            require(static_cast<long long>(value) == whole && *end != '.');
        }
        require(end != at);
        at = end;
    }

    template <class Item> void read(std::vector<Item> &items) {
        open();
        while (!closes()) {
            Item item{};
            read(item);
            items.push_back(std::move(item));
        }
    }

    template <class Node> auto read(Node *&head) -> decltype(void(head->next)) {
        Node **end = &head;
        for (Node *node : nodes<Node>()) {
            *end = node;
            end = &node->next;
        }
        *end = nullptr;
    }

    template <class Node> auto read(Node *&root) -> decltype(void(root->left)) {
        std::vector<Node *> all = nodes<Node>();
        std::size_t child = 1;
        for (Node *parent : all) {
            if (parent && child < all.size()) parent->left = all[child++];
            if (parent && child < all.size()) parent->right = all[child++];
        }
        root = all.empty() ? nullptr : all[0];
    }

    void write(std::nullptr_t) { output += "null"; }
    void write(bool value) { output += value ? "true" : "false"; }
    void write(char letter) { write(std::string(1, letter)); }

    void write(const std::string &text) {
        output += '"';
        for (char letter : text) {
            if (letter == '"' || letter == '\\' || static_cast<unsigned char>(letter) < ' ') {
                print("\\u%04x", letter);
            } else {
                output += letter;
            }
        }
        output += '"';
    }

    template <class Number> std::enable_if_t<std::is_arithmetic<Number>::value> write(Number value) {
        if (std::is_floating_point<Number>::value) {
            print("%.16e", static_cast<double>(value));
        } else {
            output += std::to_string(value);
        }
    }

    template <class Item> void write(const std::vector<Item> &items) {
        output += '[';
        for (std::size_t place = 0; place < items.size(); place++) {
            if (place > 0) output += ',';
            write(static_cast<const Item &>(items[place]));
        }
        output += ']';
    }

    template <class Node> auto write(Node *head) -> decltype(void(head->next)) {
        std::vector<decltype(head->val)> values;
        for (; head; head = head->next) {
            values.push_back(head->val);
            if (values.size() > MOST_NODES) fail("the linked list in the answer has a cycle");
        }
        write(values);
    }

    template <class Node> auto write(Node *root) -> decltype(void(root->left)) {
        std::vector<Node *> all{root};
        for (std::size_t place = 0; place < all.size(); place++) {
            if (Node *node = all[place]) all.insert(all.end(), {node->left, node->right});
            if (all.size() > MOST_NODES) fail("the tree in the answer has a cycle");
        }
        while (!all.empty() && !all.back()) all.pop_back();
        output += '[';
        for (std::size_t place = 0; place < all.size(); place++) {
            if (place > 0) output += ',';
            all[place] ? write(all[place]->val) : write(nullptr);
        }
        output += ']';
    }

    template <class Item> void write_first(long long count, std::vector<Item> &items) {
        if (count < 0 || count > static_cast<long long>(items.size())) return write(count);
        items.resize(count);
        write(items);
    }

    // After this come the constructor's arguments.
    void start_calls() {
        read(calls);
        open();
        open();
        output += "[null";
    }

    bool next_call() {
        closes();
        if (++call == calls.size()) return false;
        open();
        output += ',';
        return true;
    }

    bool is_call_of(const char *method) const { return calls[call] == method; }
    void refuse_call() const { fail(("the class has no public method " + calls[call]).c_str()); }

private:
    static constexpr std::size_t MOST_NODES = 2000000;

    std::FILE *answers;
    std::string input, output;
    const char *at;
    std::vector<std::string> calls;
    std::size_t call = 0;

    static void fail(const char *why) {
        std::fprintf(stderr, "%s\n", why);
        std::exit(1);
    }

    static void require(bool fits) {
        if (!fits) fail("the input does not fit the types of the function's parameters");
    }

    const char *next() {
        while (*at == ',' || *at == ' ' || *at == '\n' || *at == '\r') at++;
        require(*at);
        return at;
    }

    void open() {
        require(*next() == '[');
        at++;
    }

    bool closes() {
        bool is_end = *next() == ']';
        at += is_end;
        return is_end;
    }

    template <class Node> std::vector<Node *> nodes() {
        std::vector<Node *> all;
        open();
        while (!closes()) {
            all.push_back(*at == 'n' ? nullptr : new Node(0));
            all.back() ? read(all.back()->val) : void(at += 4);
        }
        return all;
    }

    template <class Value> void print(const char *format, Value value) {
        char buffer[32];
        output.append(buffer, std::snprintf(buffer, sizeof buffer, format, value));
    }
};

}  // namespace crosscheck
