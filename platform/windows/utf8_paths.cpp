// GCC 12 turns a path into text as UTF-8, but text into a path by the C locale, which msvcrt.dll cannot set
// to UTF-8. These members take the place of libstdc++'s, so that both ways agree.
#include <codecvt>
#include <locale>

#if defined(__GLIBCXX__) && _GLIBCXX_RELEASE < 13
namespace {

using Narrowing = std::codecvt<wchar_t, char, std::mbstate_t>;

const Narrowing& utf8() {
  static const std::codecvt_utf8_utf16<wchar_t> converter;
  return converter;
}

}  // namespace

Narrowing::result Narrowing::do_in(state_type& state, const char* from, const char* from_end,
                                   const char*& from_next, wchar_t* to, wchar_t* to_end,
                                   wchar_t*& to_next) const {
  return utf8().in(state, from, from_end, from_next, to, to_end, to_next);
}

Narrowing::result Narrowing::do_out(state_type& state, const wchar_t* from, const wchar_t* from_end,
                                    const wchar_t*& from_next, char* to, char* to_end, char*& to_next) const {
  return utf8().out(state, from, from_end, from_next, to, to_end, to_next);
}

int Narrowing::do_length(state_type& state, const char* from, const char* end, std::size_t most) const {
  return utf8().length(state, from, end, most);
}

int Narrowing::do_encoding() const noexcept { return utf8().encoding(); }
int Narrowing::do_max_length() const noexcept { return utf8().max_length(); }
#endif
