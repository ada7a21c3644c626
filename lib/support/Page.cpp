//===- Page.cpp - Self-contained HTML pages -------------------------------===//

#include "support/Page.h"
#include "support/Embedded.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Mustache.h"

namespace clang::uegc {

void writePage(StringRef Path, const llvm::json::Value &Data, raw_ostream &OS) {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Strings(Arena);
  llvm::mustache::MustacheContext Context(Arena, Strings);
  llvm::mustache::Template Page(embeddedFile(Path), Context);
  Page.registerPartial("style", embeddedFile("lib/support/Style.html").str());
  Page.render(Data, OS);
}

static void writeInline(StringRef Tag, StringRef Text, raw_ostream &OS) {
  OS << '<' << Tag << '>';
  bool IsCode = false;
  for (StringRef Part : llvm::split(Text.trim(), '`')) {
    OS << (IsCode ? "<code>" : "");
    llvm::printHTMLEscaped(Part, OS);
    OS << (IsCode ? "</code>" : "");
    IsCode = !IsCode;
  }
  OS << "</" << Tag << '>';
}

static void writeBlock(StringRef Block, raw_ostream &OS) {
  if (Block.starts_with("#")) {
    writeInline("h4", Block.ltrim('#'), OS);
  } else if (Block.consume_front("- ")) {
    OS << "<ul>";
    for (StringRef Item : llvm::split(Block, "\n- "))
      writeInline("li", Item, OS);
    OS << "</ul>";
  } else if (Block.starts_with("|")) {
    OS << "<table>";
    for (StringRef Row : llvm::split(Block, '\n')) {
      if (Row.trim("|-: ").empty())
        continue;
      OS << "<tr>";
      for (StringRef Cell : llvm::split(Row.trim('|'), '|'))
        writeInline("td", Cell, OS);
      OS << "</tr>";
    }
    OS << "</table>";
  } else {
    writeInline("p", Block, OS);
  }
}

std::string htmlOfMarkdown(StringRef Markdown) {
  std::string Html;
  llvm::raw_string_ostream OS(Html);
  StringRef Block;
  StringRef Rest = Markdown;
  while (!(Rest = Rest.ltrim('\n')).empty())
    if (Rest.starts_with("```")) {
      std::tie(Block, Rest) = Rest.split('\n').second.split("\n```");
      OS << "<pre>";
      llvm::printHTMLEscaped(Block, OS);
      OS << "</pre>";
    } else {
      std::tie(Block, Rest) = Rest.split("\n\n");
      writeBlock(Block, OS);
    }
  return Html;
}

} // namespace clang::uegc
