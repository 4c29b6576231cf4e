# Optional: without it the HUD uses ImGui's own font.
find_path(LANDER_FONT_FOLDER B612-Regular.otf PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES opentype/b612 b612 OTF NO_CMAKE_FIND_ROOT_PATH)
