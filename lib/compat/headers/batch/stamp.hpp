
namespace splinebake {

class Stamp {
public:
    Stamp(const Job& job, const JobOptions& options);

    void note_input(std::string_view bytes) { stamp_.note_input(bytes); }
    bool restore(Outcome& outcome) const;
    void note_references(const Outcome& outcome);
    /// Takes the outline's bytes first, then the model's.
    void note_output(std::string_view bytes) { stamp_.note_output(bytes); }
    void save(const Outcome& outcome) const;

private:
    batch::Job job_;
    batch::Stamp stamp_;
};

}  // namespace splinebake
