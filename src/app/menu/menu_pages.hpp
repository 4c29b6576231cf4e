// The menu's pages, and the kinds of item that they share.
#pragma once

#include "app/menu/menu.hpp"

namespace lander {

class Host;

// Each opens its page on top of the menu.
void open_title_page(Host& host, Menu& menu);
void open_main_page(Host& host, Menu& menu, bool before_first_flight);
void open_missions_page(Host& host, Menu& menu);
void open_arcade_page(Host& host, Menu& menu);
void open_replays_page(Host& host, Menu& menu);
void open_settings_page(Host& host, Menu& menu);
void open_controls_page(Host& host, Menu& menu);

// What these refer to must outlive the page.
MenuItem switch_item(std::string label, std::string note, bool& flag);
MenuItem number_item(std::string label, std::string note, std::string value, double& number, double step, double low,
                     double high);

}  // namespace lander
