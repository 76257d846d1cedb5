### The practice page. Its script is given every message that begins with `page-`.

page-title = Dragon curve practice
page-other-language = 한국어
page-problem = Problem
page-squares = Squares (Baekjoon 15685)
page-squares-rows-first = Squares, row first (Codetree)
page-substrings = Substrings (Algospot DRAGON)
page-statement = Statement
page-widen = Hide the statement
page-skip = Go to the code
page-loading = Loading…
page-try-again = Try again
page-close = Close
page-undo = Undo
page-download = Download

## The list of problems.

page-find = Find a problem
page-search = Number or title
page-found = Problems
page-solved = Solved
page-more = Show more

## The editor.

page-code = Your code
page-language = Language
page-open = Open a file
page-placeholder = Type or paste your solution here, or drop its file.
page-keys = Ctrl+Enter runs, and Ctrl+Shift+Enter submits. Tab indents; Esc and then Tab leaves the editor.
page-time-limit = Time limit
page-seconds = {" "}s
page-memory-limit = Memory limit
page-own-draft = This language has a draft of its own, which is shown. Your other code is kept under its language.
page-bring-code = Use the other code here
page-draft-shelved = The code that was here is in the list of your attempts.
page-other-tab = Another tab is editing this problem too. Both texts are kept: whichever is not in the editor is in the list of your attempts.
page-line-changed = That line has changed since this result.
page-file-is-picture = A picture cannot be opened here. Your code is unchanged.
page-file-is-not-text = This is not a text file, so it was not opened. Your code is unchanged.
page-file-is-empty = This file is empty. Your code is unchanged.
page-file-is-input = This was put in the input box.
page-file-is-code = Open it as code

## Running and submitting.

page-input = Input
page-example = Sample
page-run = Run on this input
page-answer = Show the right output
page-submit = Submit
page-cancel = Cancel
page-trial = Run
page-result = Verdict
page-no-result = Submit your code, and its verdict appears here.
page-earlier-code = This verdict is for other code, or another language, than the editor has.
page-earlier-trial = The code or the input has changed since this result.
page-running = Running
page-sending = Sending your code
page-cancelled = Cancelled.
page-use-input = Use this as my input
page-go-to-line = Show this line in my code
page-use-language = Change the language
page-use-form = Take my code to
page-fix-show-line = Show me where
page-fix-show-change = Show me the change
page-fix-apply = Apply
page-fix-applied = The change is in your code. Submit it when you are ready.
page-fix-stale = Your code or its language has changed since it was judged, so nothing was applied. Submit it again, or restore this attempt from the list below.

## What the browser keeps.

page-attempts = Your attempts
page-no-attempts = What you submit is listed here, in this browser only.
page-restore = Restore
page-delete = Delete
page-deleted = deleted
page-other-tabs-draft = another tab's draft
page-draft = draft, not submitted
page-no-verdict = no verdict
page-too-large-to-list = This code is too large for the list of attempts. Download it to keep it.
page-keeping = Saved data
page-kept = Your drafts, attempts and token are saved in this browser, and nowhere else. Anyone who uses it after you can see them.
page-download-all = Download all my code
page-forget-warning = On a shared computer, delete them before you leave. That cannot be undone.
page-forget = Forget everything
page-nearly-full = This browser's room for attempts is nearly full. From now on, a new attempt may push out the oldest. Each problem's last accepted attempt stays.
page-make-room = Delete the older half now
page-not-saved = This browser cannot save your code, so download it before you close the page.

## The server.

page-cannot-judge = This server runs no programs, so it cannot judge your code. You can still read the problem, and see the right output for any input.
page-token = Token
page-token-needed = This server needs a token. Open the link that you were given, or enter the token here. If dragon web was started again, it has printed a new link.
page-token-wrong = The server does not know that token.
page-token-use = Use this token
page-no-code = There is no code yet. Type or paste your solution first.
page-error-token = The server needs a token, which it asks for at the top of the page. Your code is kept.
page-error-away = The server cannot be reached. It may have been stopped or restarted. Your code is kept, so try again when it is back.
page-error-busy = The server is busy, or this is more than it allows. Your code is kept, so try again in a moment.
page-error-large = This is too large for the server.
page-error-no-problem = This server has no such problem. Choose another at the top of the page.
page-error-no-language = This server cannot run that language. Choose another above the editor.
page-error-other = The server could not do this. It is not the fault of your code, which is kept.
