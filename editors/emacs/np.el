;;; np.el --- Settings for np-lsp  -*- lexical-binding: t -*-

;; Copy this into your init file, and start the server in a C or C++ buffer with M-x eglot.
;; Eglot runs one server for each project and mode, so this takes clangd's place.
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '((c-mode c-ts-mode c++-mode c++-ts-mode) "np-lsp")))
