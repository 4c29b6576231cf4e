#include "height_maps/formats/projection.hpp"

#include <geo_normalize.h>
#include <geo_simpletags.h>
#include <geodesic.h>
#include <geovalues.h>
#include <proj.h>

#include <array>
#include <cmath>
#include <cstdarg>

// After the others, since it needs their types.
#include <geo_tiffp.h>

namespace lander {
namespace {

using ProjContext = std::shared_ptr<PJ_CONTEXT>;
using ProjObject = std::shared_ptr<PJ>;

/// One that prints nothing and fetches nothing.
ProjContext quiet_context() {
    ProjContext context(proj_context_create(), proj_context_destroy);
    proj_log_func(context.get(), nullptr, [](void* /*data*/, int /*level*/, const char* /*message*/) {});
    proj_context_set_enable_network(context.get(), 0);
    return context;
}

/// It keeps its context alive.
ProjObject owned(const ProjContext& context, PJ* object) {
    return {object, [context](PJ* done) { proj_destroy(done); }};
}

ProjObject registered_system(const ProjContext& context, int code) {
    return owned(context, proj_create_from_database(context.get(), "EPSG", std::to_string(code).c_str(),
                                                    PJ_CATEGORY_CRS, 0, nullptr));
}

// NOLINTNEXTLINE(cert-dcl50-cpp): the library's callback has this form
void ignore_geotiff_error(GTIF* /*keys*/, int /*level*/, const char* /*format*/, ...) {}

/// The keys with all that their codes imply filled in.
std::optional<GTIFDefn> definition_of(GeoTags tags, const ProjContext& context) {
    const std::unique_ptr<ST_TIFF, decltype(&ST_Destroy)> store(ST_Create(), ST_Destroy);
    ST_SetKey(store.get(), kGeoKeyDirectoryTag, static_cast<int>(tags.keys.size()), STT_SHORT, tags.keys.data());
    if (!tags.key_numbers.empty()) {
        ST_SetKey(store.get(), kGeoDoubleParamsTag, static_cast<int>(tags.key_numbers.size()), STT_DOUBLE,
                  tags.key_numbers.data());
    }
    if (!tags.key_texts.empty()) ST_SetKey(store.get(), kGeoAsciiParamsTag, 0, STT_ASCII, tags.key_texts.data());
    TIFFMethod methods{};
    GTIFSetSimpleTagsMethods(&methods);
    const std::unique_ptr<GTIF, decltype(&GTIFFree)> keys(
        GTIFNewWithMethodsEx(store.get(), &methods, ignore_geotiff_error, nullptr), GTIFFree);
    if (!keys) return std::nullopt;
    GTIFAttachPROJContext(keys.get(), context.get());
    GTIFDefn definition{};
    return GTIFGetDefn(keys.get(), &definition) != 0 ? std::optional(definition) : std::nullopt;
}

/// From a projected map's x and y to longitude and latitude in degrees. Null if PROJ does not know the projection.
ProjObject unprojection_of(GTIFDefn& definition, const ProjContext& context) {
    ProjObject system = definition.PCS != KvUserDefined ? registered_system(context, definition.PCS) : nullptr;
    if (!system) {
        const std::unique_ptr<char, decltype(&GTIFFreeMemory)> text(GTIFGetProj4Defn(&definition), GTIFFreeMemory);
        if (!text) return nullptr;
        system = owned(context, proj_create(context.get(), (std::string(text.get()) + " +type=crs").c_str()));
    }
    if (!system || proj_get_type(system.get()) != PJ_TYPE_PROJECTED_CRS) return nullptr;
    const ProjObject globe = owned(context, proj_crs_get_geodetic_crs(context.get(), system.get()));
    const ProjObject way =
        owned(context, proj_create_crs_to_crs_from_pj(context.get(), system.get(), globe.get(), nullptr, nullptr));
    return way ? owned(context, proj_normalize_for_visualization(context.get(), way.get())) : nullptr;
}

}  // namespace

CoordinateSystem coordinate_system_of(const GeoTags& tags) {
    // A header of four numbers, whose last is the count of entries, and then four for each.
    if (tags.keys.size() < 4 || tags.keys.size() < 4 * (std::size_t{tags.keys[3]} + 1)) return {};
    const ProjContext context = quiet_context();
    std::optional<GTIFDefn> definition = definition_of(tags, context);
    if (!definition) return {};
    CoordinateSystem system;
    if (definition->SemiMajor > 0) system.radius_m = definition->SemiMajor;
    if (definition->UOMLength != KvUserDefined) system.unit_m = definition->UOMLengthInMeters;
    const ProjObject unproject = system.radius_m ? unprojection_of(*definition, context) : nullptr;
    if (!unproject) return system;
    geod_geodesic body{};
    geod_init(&body, definition->SemiMajor,
              definition->SemiMinor > 0 ? 1 - definition->SemiMinor / definition->SemiMajor : 0);
    system.ground_per_unit = [unproject, body](const glm::dvec2& place) -> std::optional<glm::dvec2> {
        const auto on_globe = [&](const glm::dvec2& at) {
            return proj_trans(unproject.get(), PJ_FWD, proj_coord(at.x, at.y, 0, 0)).xy;
        };
        glm::dvec2 ground_m(0);
        for (const int axis : {0, 1}) {
            glm::dvec2 half_unit(0);
            half_unit[axis] = 0.5;
            const PJ_XY from = on_globe(place - half_unit);
            const PJ_XY to = on_globe(place + half_unit);
            geod_inverse(&body, from.y, from.x, to.y, to.x, &ground_m[axis], nullptr, nullptr);
            if (!(ground_m[axis] > 0)) return std::nullopt;
        }
        return ground_m;
    };
    return system;
}

std::optional<double> height_unit_of_system_m(int code) {
    const ProjContext context = quiet_context();
    const ProjObject system = registered_system(context, code);
    if (!system || proj_get_type(system.get()) != PJ_TYPE_VERTICAL_CRS) return std::nullopt;
    const ProjObject axes = owned(context, proj_crs_get_coordinate_system(context.get(), system.get()));
    double unit_m = 0;
    const char* direction = "";
    proj_cs_get_axis_info(context.get(), axes.get(), 0, nullptr, nullptr, &direction, &unit_m, nullptr, nullptr,
                          nullptr);
    if (!(unit_m > 0)) return std::nullopt;
    return std::string_view(direction) == "down" ? -unit_m : unit_m;
}

}  // namespace lander
